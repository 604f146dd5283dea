//! Runs the programs in `tests/programs`. Beside each is what OpenJDK 17 prints for it (`.out`) and,
//! unless that is 0, its exit status (`.exit`).

use std::path::{Path, PathBuf};

use crate::support::{Finished, Scratch, java_files, jfence, repository};

const FOLDERS: [&str; 5] = ["core", "language", "concurrent", "library", "everyday"];

fn programs(folder: &str) -> Vec<PathBuf> {
    java_files(&format!("tests/programs/{folder}"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn class(program: &Path) -> &str {
    program.file_stem().unwrap().to_str().unwrap()
}

#[track_caller]
fn expect(program: &Path, finished: &Finished) {
    let beside = |ending| std::fs::read_to_string(program.with_extension(ending));
    let status = beside("exit").map_or(0, |status| status.trim().parse().unwrap());
    assert_eq!(finished.stdout, beside("out").unwrap(), "{}\n{}", text(program), finished.stderr);
    assert_eq!(finished.status, Some(status), "{}\n{}", text(program), finished.stderr);
}

fn run_from_source(folder: &str, options: &[&str]) {
    for program in programs(folder) {
        expect(&program, &jfence([&["run", text(&program)], options].concat()));
    }
}

#[test]
fn the_whole_library_compiles() {
    let [java, jfence, org] = ["java", "jfence", "org"].map(|folder| repository("library").join(folder));
    Scratch::new().jfence(["compile", text(&java), text(&jfence), text(&org), "-d", "classes"]).exits(0);
}

#[test]
fn core() {
    run_from_source("core", &[]);
}

#[test]
fn language() {
    run_from_source("language", &[]);
}

#[test]
fn library() {
    run_from_source("library", &[]);
}

#[test]
fn everyday() {
    run_from_source("everyday", &[]);
}

#[test]
fn concurrent_with_optimal_barriers_and_a_small_heap() {
    run_from_source("concurrent", &["--strategy", "optimal", "--max-heap", "8m"]);
}

#[test]
fn concurrent_with_cookbook_barriers() {
    run_from_source("concurrent", &["--strategy", "cookbook"]);
}

#[test]
fn concurrent_with_conservative_barriers() {
    run_from_source("concurrent", &["--strategy", "conservative"]);
}

#[test]
#[ignore = "needs a JDK"]
fn jfence_runs_what_javac_compiles() {
    for folder in ["core", "language", "concurrent"] {
        let (scratch, programs) = (Scratch::new(), programs(folder));
        let options = ["-encoding", "UTF-8", "-d", "."].into_iter();
        scratch.run("javac", options.chain(programs.iter().map(|program| text(program)))).exits(0);
        for program in &programs {
            expect(program, &scratch.jfence(["run", ".", "--main", class(program)]));
        }
    }
}

/// This also shows that the library's methods have the descriptors of OpenJDK's.
#[test]
#[ignore = "needs a JDK"]
fn hotspot_runs_what_jfence_compiles() {
    for program in FOLDERS.into_iter().flat_map(programs) {
        let scratch = Scratch::new();
        scratch.jfence(["compile", text(&program), "-d", "."]).exits(0);
        let options = ["-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"];
        expect(&program, &scratch.run("java", options.into_iter().chain(["-cp", ".", class(&program)])));
    }
}
