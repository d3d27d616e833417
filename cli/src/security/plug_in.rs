//! `--authorizer`: a user's C++ `libauthorizer`, reached through two functions of our C++ library for HLA 4.

use std::ffi::{c_int, c_void};
use std::path::{self, Path};
use std::{env, mem};

use anyhow::{Context, Result, ensure};
use libloading::os::unix::{RTLD_GLOBAL, RTLD_LOCAL};
use parking_lot::Mutex;
use partita::server::{Authorizer, Denial};
use partita::{Credentials, Operation};

use crate::time_library::{open, symbol};

/// `AuthorizerFactoryFactory::getAuthorizerFactory`.
const FACTORY: &str = "_ZN12rti1516_202524AuthorizerFactoryFactory20getAuthorizerFactoryERKNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEE";

/// These three are as in `ffi-cxx/src/value/authorization.cpp`.
#[repr(C)]
struct Span(*const u8, usize);
type Open = unsafe extern "C" fn(factory: *mut c_void, name: *const u8, size: usize) -> *mut c_void;
type Ask = unsafe extern "C" fn(
    authorizer: *mut c_void,
    words: *const Span,
    count: usize,
    message: *mut u8,
    size: *mut usize,
) -> c_int;

impl Span {
    fn of(bytes: &[u8]) -> Span {
        Span(bytes.as_ptr(), bytes.len())
    }
}

/// It lasts as long as the program.
pub struct PlugIn {
    /// The standard does not ask an authorizer to be thread-safe.
    authorizer: Mutex<Object>,
    ask: Ask,
}

struct Object(*mut c_void);

// SAFETY: the manual says that an authorizer is called from several threads, one at a time.
unsafe impl Send for Object {}

impl PlugIn {
    pub fn load(path: &Path, name: &str) -> Result<PlugIn> {
        Self::try_load(path, name).with_context(|| format!("cannot use the authorizer {path:?}"))
    }

    fn try_load(path: &Path, name: &str) -> Result<PlugIn> {
        let rti = open(&env::current_exe()?.with_file_name("../lib/librti1516_2025.so"), RTLD_GLOBAL)?;
        let library = open(&path::absolute(path)?, RTLD_LOCAL)?;
        let factory =
            symbol(&library, FACTORY).context("it has no AuthorizerFactoryFactory::getAuthorizerFactory")?;
        let ours = |name| symbol(&rti, name).context("the installed C++ library is not Partita's");
        let open = ours("partita_rti1516_2025_authorizer_open")?;
        let ask = ours("partita_rti1516_2025_authorizer_ask")?;
        // SAFETY: our library's functions of these names have these types, and `name` outlives the call.
        let (authorizer, ask) = unsafe {
            let open = mem::transmute::<*mut c_void, Open>(open);
            (open(factory, name.as_ptr(), name.len()), mem::transmute::<*mut c_void, Ask>(ask))
        };
        ensure!(!authorizer.is_null(), "it made no authorizer named {name:?}; see --authorizer-name");
        Ok(PlugIn { authorizer: Mutex::new(Object(authorizer)), ask })
    }
}

impl Authorizer for PlugIn {
    fn authorize(&self, credentials: &Credentials, operation: &Operation) -> Result<(), Denial> {
        let names = match operation {
            Operation::Rti => vec![],
            Operation::Federation { federation } => vec![federation],
            Operation::Federate { federation, name, federate_type } => vec![federation, name, federate_type],
        };
        let mut words = vec![Span::of(credentials.kind.as_bytes()), Span::of(&credentials.data)];
        words.extend(names.iter().map(|name| Span::of(name.as_bytes())));
        let mut message = [0; 1024];
        let mut size = message.len();
        let authorizer = self.authorizer.lock();
        // SAFETY: the words outlive the call, which writes at most `size` bytes and lets no exception out.
        let code =
            unsafe { (self.ask)(authorizer.0, words.as_ptr(), words.len(), message.as_mut_ptr(), &mut size) };
        let reason = match &message[..size] {
            [] => "the authorizer gave no reason".to_owned(),
            text => String::from_utf8_lossy(text).into_owned(),
        };
        // `AuthorizationResult::Code`.
        match code {
            0 => Ok(()),
            1 => Err(Denial::Unauthorized(reason)),
            2 => Err(Denial::InvalidCredentials(reason)),
            _ => Err(Denial::Failed(reason)),
        }
    }
}
