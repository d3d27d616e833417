//! `--time-library`: loads a user's own time types. The libraries stay loaded until the program ends.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::path::{self, Path};
use std::sync::OnceLock;
use std::{env, fs, ptr};

use anyhow::{Context, Result, ensure};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LOCAL, RTLD_NOW};
use partita::TimeFunctions;

/// Each C++ edition's namespace, and its library.
const EDITIONS: [(&str, &str); 3] = [
    ("rti1516", "librti1516_64.so"),
    ("rti1516e", "librti1516e64.so"),
    ("rti1516_2025", "librti1516_2025.so"),
];

/// The middle of the symbol of `LogicalTimeFactoryFactory::makeLogicalTimeFactory`.
const FACTORY: &str = "25LogicalTimeFactoryFactory22makeLogicalTimeFactoryERK";

/// The end of that symbol under each layout of strings, and the folder of the libraries for it.
const STRINGS: [(&str, &str); 2] = [
    ("NSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEE", "../lib"),
    ("SbIwSt11char_traitsIwESaIwEE", "../lib/old-string-abi"),
];

pub fn load(path: &Path) -> Result<()> {
    try_load(path).with_context(|| format!("cannot use the time library {path:?}"))
}

fn try_load(path: &Path) -> Result<()> {
    // A libfedtime needs the standard's base classes, and need not say where they are. They must be loaded first,
    // so the file is searched for the symbols that tell which.
    static FOLDER: OnceLock<&str> = OnceLock::new();
    let (content, mut editions) = (fs::read(path)?, Vec::new());
    for (namespace, file) in EDITIONS {
        for (string, folder) in STRINGS {
            let factory = format!("_ZN{}{namespace}{FACTORY}{string}", namespace.len());
            if content.windows(factory.len()).any(|window| window == factory.as_bytes()) {
                ensure!(
                    *FOLDER.get_or_init(|| folder) == folder,
                    "another has the other string ABI of libstdc++"
                );
                let rti = open(&env::current_exe()?.with_file_name(folder).join(file), RTLD_GLOBAL);
                editions.push((namespace, factory, rti));
            }
        }
    }
    let library = open(&path::absolute(path)?, RTLD_LOCAL)?;

    if let Some(table) = symbol(&library, "partita_time_types") {
        return add(table.cast(), ptr::null_mut());
    }
    let mut found = false;
    for (namespace, factory, rti) in editions {
        if let Some(factory) = symbol(&library, &factory) {
            let table = symbol(&*rti?, &format!("partita_{namespace}_time_types"));
            add(table.context("the installed C++ library is not Partita's")?.cast(), factory)?;
            found = true;
        }
    }
    ensure!(found, "it has neither LogicalTimeFactoryFactory::makeLogicalTimeFactory nor partita_time_types");
    Ok(())
}

pub fn open(path: &Path, scope: i32) -> Result<ManuallyDrop<Library>> {
    // SAFETY: the operator has chosen to run this library's code.
    Ok(ManuallyDrop::new(unsafe { Library::open(Some(path), RTLD_NOW | scope) }?))
}

pub fn symbol(library: &Library, name: &str) -> Option<*mut c_void> {
    // SAFETY: only the address is taken.
    unsafe { library.get::<*mut c_void>(name.as_bytes()) }.ok().map(|symbol| symbol.into_raw())
}

fn add(table: *const TimeFunctions, context: *mut c_void) -> Result<()> {
    // SAFETY: `partita.h` says what a symbol of this name is, and the table starts with its size.
    let library = unsafe {
        ensure!(*table.cast::<usize>() >= size_of::<TimeFunctions>(), "its table's size is not set");
        (*table).into_library(context)
    };
    partita::add_time_library(library.context("its table has a null entry")?);
    Ok(())
}
