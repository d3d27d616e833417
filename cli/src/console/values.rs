//! Attribute and parameter values: keeping them within bounds, and putting them into words.

use std::fmt::Write;

use partita::Values;
use partita::model::Decoded;

/// Of a longer value, only the length is kept.
const VALUE_BYTES: usize = 64 << 10;
/// A record that would be longer than this on one line is given a line for each field.
const LINE_CHARACTERS: usize = 44;

/// The latest value for each handle, or its length if it was not kept.
#[derive(Default)]
pub struct Kept(Vec<(u32, Result<Vec<u8>, usize>)>);

impl Kept {
    /// `room` is the number of bytes that may still be kept, here or elsewhere.
    pub fn update(&mut self, values: &Values<u32>, room: &mut usize) {
        for (handle, bytes) in values.iter() {
            let index = self.0.binary_search_by_key(&handle, |(it, _)| *it).unwrap_or_else(|index| {
                self.0.insert(index, (handle, Err(0)));
                index
            });
            let kept = &mut self.0[index].1;
            *room += kept.as_ref().map_or(0, Vec::len);
            match kept {
                _ if bytes.len() > VALUE_BYTES.min(*room) => *kept = Err(bytes.len()),
                Ok(old) if old.len() == bytes.len() => old.copy_from_slice(bytes),
                _ => *kept = Ok(bytes.to_vec()),
            }
            *room -= kept.as_ref().map_or(0, Vec::len);
        }
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().filter_map(|(_, kept)| kept.as_ref().ok()).map(Vec::len).sum()
    }

    pub fn handles(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|(handle, _)| *handle)
    }

    /// It is cut short after about `limit` bytes of text.
    pub fn describe<'a>(
        &'a self,
        handle: u32,
        limit: usize,
        decode: impl FnOnce(&'a [u8]) -> Decoded<'a>,
    ) -> Option<String> {
        Some(match &self.0.iter().find(|(it, _)| *it == handle)?.1 {
            Ok(bytes) => describe(&decode(bytes), limit),
            Err(length) => format!("({length} bytes, not kept)"),
        })
    }
}

pub fn describe(value: &Decoded, limit: usize) -> String {
    let mut text = String::new();
    write(&mut text, value, Some(0), limit);
    if text.len() > limit {
        text.truncate(text.floor_char_boundary(limit));
        text.push('…');
    }
    text
}

/// With no `depth`, it stays on one line.
fn write(text: &mut String, value: &Decoded, depth: Option<usize>, limit: usize) {
    let (brackets, parts): (_, Vec<_>) = match value {
        Decoded::Array(elements) => (['[', ']'], elements.iter().take(limit).map(|it| ("", it)).collect()),
        Decoded::Record(fields) => (['{', '}'], fields.iter().map(|(name, it)| (*name, it)).collect()),
        Decoded::Bytes(bytes, error) => {
            text.extend(error.as_ref().map(|error| format!("({error}) ")));
            text.push_str(if bytes.is_empty() { "(empty)" } else { "0x" });
            return bytes.iter().take(limit).for_each(|byte| _ = write!(text, "{byte:02x}"));
        }
        scalar => return text.push_str(&scalar.to_string()),
    };
    let is_long = || {
        let mut line = String::new();
        write(&mut line, value, None, LINE_CHARACTERS);
        line.len() > LINE_CHARACTERS
    };
    let is_nested = |(name, part): &(&str, &Decoded)| {
        !name.is_empty() || matches!(part, Decoded::Array(_) | Decoded::Record(_))
    };
    let depth = depth.filter(|_| parts.iter().any(is_nested) && is_long());
    let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
    text.push(brackets[0]);
    for (index, (name, part)) in parts.into_iter().enumerate() {
        if text.len() > limit {
            return;
        }
        text.push_str(if index == 0 { "" } else { "," });
        text.push_str(&depth.map_or_else(|| " ".repeat(index.min(1)), |depth| new_line(depth + 1)));
        text.extend((!name.is_empty()).then(|| format!("{name}: ")));
        write(text, part, depth.map(|depth| depth + 1), limit);
    }
    text.extend(depth.map(new_line));
    text.push(brackets[1]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_records_take_a_line_for_each_field_and_long_text_is_cut() {
        let point =
            Decoded::Record(vec![("X", Decoded::Float64(1.5)), ("Y", Decoded::Integer(u64::MAX.into()))]);
        assert_eq!(describe(&point, 100), "{X: 1.5, Y: 18446744073709551615}");
        let line = Decoded::Record(vec![("From", point.clone()), ("To", Decoded::Array(vec![point]))]);
        assert_eq!(
            describe(&line, 200),
            "{\n  From: {X: 1.5, Y: 18446744073709551615},\n  To: [{X: 1.5, Y: 18446744073709551615}]\n}"
        );
        assert_eq!(describe(&Decoded::Text("ééé".into()), 4), "\"é…");
    }

    #[test]
    fn values_are_kept_only_while_there_is_room() {
        let (mut kept, mut room) = (Kept::default(), 5);
        kept.update(&Values::from_iter([(2u32, "abc"), (1, "abc")]), &mut room);
        let shown = |kept: &Kept| [1, 2].map(|handle| kept.describe(handle, 99, Decoded::guess).unwrap());
        assert_eq!(shown(&kept), ["(3 bytes, not kept)", "\"abc\""]);
        kept.update(&Values::from_iter([(2u32, "a"), (1, "abcd")]), &mut room);
        assert_eq!((shown(&kept), room, kept.bytes()), (["\"abcd\"", "\"a\""].map(String::from), 0, 5));
    }
}
