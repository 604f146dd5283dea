//! `jfence asm`.

use std::process::ExitCode;

use serde_json::json;

use super::barriers::{Arguments, Format};
use super::{Failure, output};
use crate::assembly;
use crate::barriers::TARGETS;
use crate::display::Palette;
use crate::listing::Listing;

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let column = arguments.placement.column();
    if !assembly::has_code(column.target) {
        let with_code = TARGETS.iter().filter(|target| assembly::has_code(target)).map(|target| target.name);
        let (name, with_code) = (column.target.name, with_code.collect::<Vec<&str>>().join(", "));
        return Err(Failure::Usage(format!("`barriers` lists {name}, but there is machine code only for {with_code}")));
    }
    let walk = arguments.methods.walk(vec![column])?;
    let palette = Palette::new(output::is_coloured());
    let is_json = arguments.format == Format::Json;
    let render = |listing: &Listing| -> Result<String, String> {
        let lines = assembly::of(&walk.lister, listing, column)?;
        let (method, mut out) = (listing.method(), String::new());
        if is_json {
            let (class, name, descriptor) = (method.class.dotted(), method.name.as_str(), method.descriptor.as_str());
            out = json!({"class": class, "name": name, "descriptor": descriptor, "code": lines}).to_string();
        } else {
            assembly::text::method(&mut out, listing, &lines, &palette);
        }
        Ok(out)
    };

    let mut stream = output::Stream::new(is_json.then(|| crate::listing::json::opening(column)));
    let status = walk.run(
        |listing| (listing.is_notable() || !walk.lister.selection().is_everything()).then(|| render(&listing)),
        |batch| Ok(stream.print(batch.into_iter().collect::<Result<Vec<String>, String>>()?)?),
    )?;
    let ending = match (is_json, stream.count()) {
        (true, _) => "\n]}\n",
        (false, 0) => "No method has a barrier. To see the code of any method, add --method CLASS.NAME.\n",
        (false, _) => "",
    };
    stream.finish(ending)?;
    Ok(status)
}
