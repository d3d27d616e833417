//! Attribute and parameter values.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

use super::IntoOwned;

/// Values start on this boundary in a frame, because federates cast them to their own types.
const ALIGNMENT: usize = 8;

pub(crate) const fn padded(length: usize) -> usize {
    length.next_multiple_of(ALIGNMENT)
}

#[inline]
pub(crate) fn put_padded(out: &mut Vec<u8>, bytes: &[u8]) {
    // Otherwise the padding of a huge value would double the buffer.
    out.reserve(padded(bytes.len()));
    out.extend_from_slice(bytes);
    out.resize(out.len() + padded(bytes.len()) - bytes.len(), 0);
}

/// Handles with their values. Make it from a slice of pairs, which copies nothing, or collect it.
#[derive(Clone)]
pub struct Values<'a, H> {
    pairs: &'a [(H, &'a [u8])],
    /// For each value: its handle and its length, 4 little-endian bytes each, its bytes, and padding.
    packed: Cow<'a, [u8]>,
}

impl<'a, H: Copy + From<u32> + Into<u32>> Values<'a, H> {
    /// Borrows values that are laid out as in a frame: for each, its handle and its length in 4 little-endian
    /// bytes each, its bytes, and zeros up to a multiple of 8.
    #[inline]
    pub fn packed(bytes: &'a [u8]) -> Self {
        Self { pairs: &[], packed: Cow::Borrowed(bytes) }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (H, &[u8])> + Clone {
        let (mut pairs, mut packed) = (self.pairs.iter(), &*self.packed);
        std::iter::from_fn(move || match pairs.next() {
            Some(&(handle, value)) => Some((handle, value)),
            None => take_value(&mut packed).map(|(handle, value)| (H::from(handle), value)),
        })
    }

    pub fn len(&self) -> usize {
        self.iter().count()
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty() && self.packed.is_empty()
    }

    pub fn get(&self, handle: H) -> Option<&[u8]> {
        self.iter().find(|&(other, _)| other.into() == handle.into()).map(|(_, value)| value)
    }

    /// Gives out, piece by piece, what [`put_value`] would append for each value.
    pub(crate) fn write_packed(&self, write: &mut dyn FnMut(&[u8])) {
        for (handle, value) in self.iter() {
            write(&value_head(handle.into(), value));
            write(value);
            write(&[0; ALIGNMENT][..padded(value.len()) - value.len()]);
        }
    }

    #[inline]
    pub(crate) fn packed_size(&self) -> usize {
        self.packed.len() + self.pairs.iter().map(|(_, value)| 8 + padded(value.len())).sum::<usize>()
    }
}

#[inline]
pub(crate) fn put_value(out: &mut Vec<u8>, handle: u32, value: &[u8]) {
    out.extend_from_slice(&value_head(handle, value));
    put_padded(out, value);
}

#[inline]
fn value_head(handle: u32, value: &[u8]) -> [u8; 8] {
    (u64::from(handle) | (value.len() as u64) << 32).to_le_bytes()
}

/// Splits off the first value, unless the bytes are too few for one.
#[inline]
pub(crate) fn take_value<'a>(packed: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let (head, rest) = packed.split_first_chunk()?;
    let head = u64::from_le_bytes(*head);
    let length = (head >> 32) as usize;
    let (value, rest) = rest.split_at_checked(padded(length))?;
    *packed = rest;
    Some((head as u32, &value[..length]))
}

impl<H> Default for Values<'_, H> {
    fn default() -> Self {
        Self { pairs: &[], packed: Cow::Borrowed(&[]) }
    }
}

impl<'a, H> From<&'a [(H, &'a [u8])]> for Values<'a, H> {
    #[inline]
    fn from(pairs: &'a [(H, &'a [u8])]) -> Self {
        Self { pairs, packed: Cow::Borrowed(&[]) }
    }
}

impl<'a, H, const N: usize> From<&'a [(H, &'a [u8]); N]> for Values<'a, H> {
    fn from(pairs: &'a [(H, &'a [u8]); N]) -> Self {
        pairs.as_slice().into()
    }
}

impl<'a, H> From<&'a Values<'_, H>> for Values<'a, H> {
    fn from(values: &'a Values<'_, H>) -> Self {
        Self { pairs: values.pairs, packed: Cow::Borrowed(&values.packed) }
    }
}

impl<H: Into<u32>, V: AsRef<[u8]>> FromIterator<(H, V)> for Values<'_, H> {
    fn from_iter<I: IntoIterator<Item = (H, V)>>(pairs: I) -> Self {
        let mut packed = Vec::new();
        pairs.into_iter().for_each(|(handle, value)| put_value(&mut packed, handle.into(), value.as_ref()));
        Self { pairs: &[], packed: Cow::Owned(packed) }
    }
}

impl<H: Copy + From<u32> + Into<u32> + 'static> IntoOwned for Values<'_, H> {
    type Owned = Values<'static, H>;

    fn into_owned(self) -> Self::Owned {
        self.iter().collect()
    }
}

/// Equal whatever the order of the pairs.
impl<H: Copy + From<u32> + Into<u32>> PartialEq for Values<'_, H> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(handle, value)| other.get(handle) == Some(value))
    }
}

impl<H: Copy + From<u32> + Into<u32>> fmt::Debug for Values<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(handle, value)| (handle.into(), value))).finish()
    }
}

impl<H: Copy + From<u32> + Into<u32>> Serialize for Values<'_, H> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pairs: Vec<(u32, &Bytes)> =
            self.iter().map(|(handle, value)| (handle.into(), Bytes::new(value))).collect();
        pairs.serialize(serializer)
    }
}

impl<'de, H: From<u32> + Into<u32>> Deserialize<'de> for Values<'_, H> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pairs = Vec::<(u32, ByteBuf)>::deserialize(deserializer)?;
        Ok(pairs.into_iter().map(|(handle, value)| (H::from(handle), value)).collect())
    }
}
