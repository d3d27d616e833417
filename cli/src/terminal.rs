//! Output for people. Colour goes through `anstream::stdout()`, which passes it only to a terminal.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

pub const STRONG: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

/// The error of a command that has already said what is wrong.
#[derive(Debug)]
pub struct Failed;

impl Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("failed")
    }
}

/// `1 error`, `2 errors`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// Prints one line on standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "partita: {}", printable(text));
}

/// Text from a federate or a file, with whatever could move the cursor or reorder the line escaped.
pub fn printable(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        text.to_string().chars().try_for_each(|c| match c {
            c if is_unsafe(c) => write!(f, "{}", c.escape_default()),
            c => f.write_char(c),
        })
    })
}

/// Indented JSON, as [`safe_json`] shows it.
pub fn json(value: &impl serde::Serialize) -> serde_json::Result<impl Display> {
    serde_json::to_string_pretty(value).map(safe_json)
}

/// JSON text, escaped more than it must be, so that a terminal obeys none of it.
pub fn safe_json(json: String) -> impl Display {
    fmt::from_fn(move |f| {
        let mut written = 0;
        for (at, c) in json.char_indices().filter(|&(_, c)| c > '~' && is_unsafe(c)) {
            write!(f, "{}\\u{:04x}", &json[written..at], u32::from(c))?;
            written = at + c.len_utf8();
        }
        f.write_str(&json[written..])
    })
}

/// How much of a file has been read. Like every bar, it is drawn only on a terminal, and goes when it is dropped.
pub fn byte_bar() -> ProgressBar {
    bar("{wide_bar} {bytes} of {total_bytes}, {eta} left")
}

/// How many of something there have been.
pub fn counter(plural: &'static str) -> ProgressBar {
    bar("{spinner} {elapsed_precise} {human_pos} {msg}").with_message(plural)
}

fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style)
}

/// Reads an option's value.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 2.5")
}

/// Whether a terminal would obey the character: a control, a line separator or a change of direction.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    #[test]
    fn controls_are_escaped_and_letters_are_not() {
        let shown = super::printable("é\x1b[2J\n\u{9b}\u{202e}\"船").to_string();
        assert_eq!(shown, r#"é\u{1b}[2J\n\u{9b}\u{202e}"船"#);
    }
}
