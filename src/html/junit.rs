//! Results as JUnit XML, which build servers read. Its text is escaped as a page's is.

use maud::{PreEscaped, html};

use crate::source::printable;

pub struct Case {
    pub name: String,
    pub seconds: f64,
    pub failures: Vec<String>,
    /// Why it neither passed nor failed.
    pub error: Option<String>,
    pub output: String,
}

pub fn document(suite: &str, cases: &[Case]) -> String {
    // XML has no way to write most control characters, nor these two.
    let text = |text: &str| {
        text.lines().map(printable).collect::<Vec<String>>().join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
    };
    let failures = cases.iter().filter(|case| !case.failures.is_empty() && case.error.is_none()).count();
    let errors = cases.iter().filter(|case| case.error.is_some()).count();
    let seconds = |seconds: f64| format!("{seconds:.3}");
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name=(suite) tests=(cases.len()) failures=(failures) errors=(errors)
                time=(seconds(cases.iter().map(|case| case.seconds).sum())) {
                @for case in cases {
                    "\n"
                    testcase classname=(suite) name=(text(&case.name)) time=(seconds(case.seconds)) {
                        @match (&case.error, case.failures.first()) {
                            (Some(cause), _) => error message=(text(cause)) { (text(&case.failures.join("\n"))) },
                            (None, Some(first)) => failure message=(text(first)) { (text(&case.failures.join("\n"))) },
                            (None, None) => {},
                        }
                        system-out { (text(&case.output)) }
                    }
                }
                "\n"
            }
        }
    };
    document.into_string() + "\n"
}
