//! The stable C ABI. cbindgen makes `include/partita.h` of the public items and their comments.
//!
//! # Safety
//!
//! Every `unsafe` function here has the one contract that the header states: a pointer is null or valid for
//! what its type and its count say, for the whole call, and text ends with a zero byte.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod ambassador;
mod argument;
mod callbacks;
mod constants;
mod failure;
mod lend;
mod listener;
mod output;
mod services;
mod status;
mod time_library;
mod types;

pub use constants::*;
pub use status::*;
pub use types::*;

/// The release of this library, such as `"1.2.3"`. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn partita_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The revision of the ABI that this header describes. It rises when a release adds something.
pub const PARTITA_ABI_REVISION: u32 = 3;

/// The revision of the ABI that the loaded library has.
#[unsafe(no_mangle)]
pub extern "C" fn partita_abi_revision() -> u32 {
    PARTITA_ABI_REVISION
}
