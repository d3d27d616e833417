//! Output for people. Colour goes through `anstream::stdout()`, which passes it only to a terminal.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};

use anstyle::{AnsiColor, Style};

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

/// Indented JSON. It may escape more than it must, so that a terminal obeys none of it.
pub fn json(value: &impl serde::Serialize) -> serde_json::Result<impl Display> {
    let text = serde_json::to_string_pretty(value)?;
    Ok(fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            c if c != '\n' && is_unsafe(c) => write!(f, "\\u{:04x}", u32::from(c)),
            c => f.write_char(c),
        })
    }))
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
