//! A save as bytes.
//!
//! ```text
//! "Partita save" | format version (4 bytes, little-endian) | SHA-256 of the contents | contents
//! ```
//!
//! The contents are postcard, of the executive's and the federates' own structures. A change to any
//! of those needs a new version, and a reader for the old one.

use serde_bytes::{ByteBuf, Bytes};
use sha2::{Digest, Sha256};

use super::Federation;
use crate::protocol::{FederateHandle, Map, Timeline, wire};

const MAGIC: &[u8] = b"Partita save";
const VERSION: u32 = 1;

/// Where saves are kept. An error is a sentence for the operator.
pub trait SaveStore: Send + Sync {
    /// Replaces any earlier save with that label, whole or not at all.
    fn write(&self, federation: &str, label: &str, bytes: &[u8]) -> Result<(), String>;

    fn read(&self, federation: &str, label: &str) -> Result<Vec<u8>, String>;
}

pub(super) type Snapshots = Map<FederateHandle, ByteBuf>;

pub(super) fn pack(time_implementation: &str, state: &[u8], snapshots: &Snapshots) -> Vec<u8> {
    let mut contents = Vec::new();
    wire::append(&mut contents, &(time_implementation, Bytes::new(state), snapshots));
    [MAGIC, &VERSION.to_le_bytes(), &Sha256::digest(&contents), &contents].concat()
}

pub(super) fn unpack(archive: &[u8], timeline: &Timeline) -> Result<(Federation, Snapshots), String> {
    const DAMAGED: &str = "it is damaged or cut short";
    let rest = archive.strip_prefix(MAGIC).ok_or("it is not a Partita save")?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(format!("it has format version {version}, and this server reads version {VERSION}"));
    }
    let (digest, contents) = rest.split_first_chunk::<32>().ok_or(DAMAGED)?;
    if Sha256::digest(contents)[..] != *digest {
        return Err(DAMAGED.into());
    }
    let (saved, state, snapshots): (String, ByteBuf, Snapshots) = wire::decode(contents).or(Err(DAMAGED))?;
    if saved != timeline.name() {
        return Err(format!("it uses {saved}, and the federation {}", timeline.name()));
    }
    Ok((timeline.reading(|| wire::decode(&state)).or(Err(DAMAGED))?, snapshots))
}
