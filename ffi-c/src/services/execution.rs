//! The services that take object models.

use partita::{Ambassador, Error, ErrorKind, Module};

use super::*;
use crate::argument::{bytes, items, text};
use crate::failure::Result;

/// Create Federation Execution (4.5). A null `mim` means the standard one. `time_implementation` is
/// `HLAinteger64Time`, `HLAfloat64Time` or the name of a user's own type; null or empty means
/// `HLAfloat64Time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_create_federation_execution(
    ambassador: *const partita_ambassador,
    federation: *const c_char,
    modules: partita_module_list,
    mim: *const partita_module,
    time_implementation: *const c_char,
) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe {
        serve(ambassador, |ambassador| {
            let call = Call::CreateFederationExecution {
                federation: Argument::read(federation, "federation")?,
                time_implementation: Argument::read(or_empty(time_implementation), "time_implementation")?,
                modules: read_modules(ambassador, modules)?.into(),
                mim: mim.as_ref().map(|mim| read(ambassador, mim, "mim", partita::read_mim)).transpose()?,
            };
            ().put(ambassador.call(&call)?)
        })
    }
}

/// Join Federation Execution (4.9). With a null `name`, the RTI makes one. `modules` are added to the
/// federation's. `federate` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_join_federation_execution(
    ambassador: *const partita_ambassador,
    name: *const c_char,
    federate_type: *const c_char,
    federation: *const c_char,
    modules: partita_module_list,
    federate: *mut partita_federate_handle,
) -> partita_status {
    // SAFETY: the caller's contract.
    unsafe {
        serve(ambassador, |ambassador| {
            let call = Call::JoinFederationExecution {
                name: Argument::read(name, "name")?,
                federate_type: Argument::read(federate_type, "federate_type")?,
                federation: Argument::read(federation, "federation")?,
                modules: read_modules(ambassador, modules)?.into(),
            };
            Optional(federate).put(ambassador.call(&call)?)
        })
    }
}

unsafe fn read_modules(ambassador: &Ambassador, modules: partita_module_list) -> Result<Vec<Module>> {
    // SAFETY: the caller's contract.
    unsafe {
        let modules = items(modules.items, modules.count, "modules")?;
        modules.iter().map(|module| read(ambassador, module, "modules", partita::read_module)).collect()
    }
}

unsafe fn read(
    ambassador: &Ambassador,
    module: &partita_module,
    name: &'static str,
    read_file: fn(&str) -> partita::Result<Module>,
) -> Result<Module> {
    // This comes before any complaint about a file.
    if !ambassador.is_connected() {
        return Err(Error::new(ErrorKind::NotConnected, "the federate is not connected").into());
    }
    let partita_bytes { data, size } = module.content;
    // SAFETY: the caller's contract.
    let (designator, content) = unsafe { (text(module.designator, name)?, bytes(data, size, name)?) };
    if data.is_null() {
        return Ok(read_file(designator)?);
    }
    Ok(Module { designator: designator.to_owned(), content: content.to_vec() })
}
