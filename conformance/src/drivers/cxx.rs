//! The driver for the standard C++ APIs. It loads a vendor's libraries, and then a build of `cxx/driver`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};
use partita::Edition;
use serde_json::Value;

use super::{Api, Installation, Sink, host, require, year};
use crate::protocol::{Outcome, Request};

/// Picks one of the directory's RTI libraries by its file name.
pub const LIBRARY_VARIABLE: &str = "CONFORMANCE_RTI_LIBRARY";

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../cxx/", $name)))),*] };
}

const HLA13_SOURCES: &[(&str, &str)] =
    &sources!["plugin.h", "hla13/callbacks.h", "hla13/values.h", "hla13/driver.cpp"];

const SOURCES: &[(&str, &str)] = &sources![
    "plugin.h",
    "driver/api.h",
    "driver/callbacks.h",
    "driver/services.h",
    "driver/values.h",
    "driver/driver.cpp",
    "driver/encoders.cpp",
    "driver/services.cpp",
    "driver/values.cpp"
];

#[cxx::bridge(namespace = "conformance")]
mod bridge {
    extern "Rust" {
        type Callbacks;

        fn invoked(self: &Callbacks, callback: &CxxString);
    }

    unsafe extern "C++" {
        include!("bridge.h");

        type Ambassador;
        type Value;

        /// # Safety
        /// `factory` is the address of a loaded `makeConformanceDriver`.
        unsafe fn make_ambassador(factory: usize, callbacks: Box<Callbacks>)
        -> Result<UniquePtr<Ambassador>>;
        fn perform(self: &Ambassador, request: &Value) -> Result<String>;
        fn make_value() -> UniquePtr<Value>;
        fn add_item<'a>(parent: Pin<&'a mut Value>, key: &str) -> Pin<&'a mut Value>;
        fn set_number(value: Pin<&mut Value>, number: u64, real: f64);
        fn set_text(value: Pin<&mut Value>, characters: &[u32]);
    }
}

/// Builds the driver against a vendor's headers, in `directory`.
pub fn compile(headers: &Path, edition: Edition, directory: &Path) -> Result<()> {
    let (header, folder, sources) = if edition == Edition::Hla13 {
        ("RTI.hh", "hla13", HLA13_SOURCES)
    } else {
        ("RTI/RTI1516.h", "driver", SOURCES)
    };
    require(&headers.join(header))?;
    fs::create_dir_all(directory.join(folder))?;
    let mut unit = String::new();
    for (name, text) in sources {
        fs::write(directory.join(name), text)?;
        unit += &format!("#include \"{name}\"\n");
    }
    fs::write(directory.join("unit.cpp"), unit)?;
    let mut command = Command::new(env::var_os("CXX").unwrap_or("g++".into()));
    command.args(["-std=c++14", "-shared", "-fPIC", "-w", &format!("-DPARTITA_EDITION={}", year(edition))]);
    command.arg("-I").arg(headers).arg(directory.join("unit.cpp")).arg("-o").arg(plugin(directory, edition));
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "the driver does not compile against {}", headers.display());
    Ok(())
}

pub fn prepare(installation: &Installation, edition: Edition, command: &mut Command) -> Result<()> {
    rti_library(&installation.libraries, edition)?;
    let inherited = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
    let inherited = inherited.iter().flat_map(env::split_paths);
    command.env(
        "LD_LIBRARY_PATH",
        env::join_paths([installation.libraries.clone()].into_iter().chain(inherited))?,
    );
    require(&plugin(&installation.cxx_drivers, edition))
}

pub fn serve(installation: &Installation, edition: Edition) -> Result<()> {
    let directory = &installation.libraries;
    let rti = env::var(LIBRARY_VARIABLE).or_else(|_| rti_library(directory, edition))?;
    let fedtime = directory.join(rti.replace("librti", "libfedtime").replace("libRTI", "libFedTime"));
    load(&directory.join(rti))?;
    if fedtime.exists() {
        load(&fedtime)?;
    }
    let driver = load(&plugin(&installation.cxx_drivers, edition))?;
    // SAFETY: only the symbol's address is taken.
    let factory = unsafe { driver.get::<*const ()>(b"makeConformanceDriver")? }.into_raw() as usize;
    host(move |sink| {
        // SAFETY: the address is that of the factory, in a library that is never unloaded.
        let ambassador = unsafe { bridge::make_ambassador(factory, Box::new(Callbacks(sink)))? };
        Ok(Arc::new(CxxApi(ambassador)))
    })
}

fn plugin(directory: &Path, edition: Edition) -> PathBuf {
    directory.join(format!("cxx-{}.so", year(edition)))
}

/// The plainest name among the directory's RTI libraries of that edition.
fn rti_library(directory: &Path, edition: Edition) -> Result<String> {
    let stems: &[&str] = match edition {
        Edition::Hla13 => &["librti-ng"],
        Edition::Ieee2000 => &["librti1516.", "librti1516d.", "librti1516_64"],
        Edition::Ieee2010 => &["librti1516e"],
        Edition::Ieee2025 => &["librti1516_2025"],
    };
    let entries = fs::read_dir(directory).with_context(|| format!("cannot read {}", directory.display()))?;
    entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| stems.iter().any(|stem| name.to_lowercase().starts_with(stem)) && name.contains(".so"))
        .min_by_key(|name| (name.len(), Reverse(name.clone())))
        .with_context(|| format!("{} has no {}*.so", directory.display(), stems[0].trim_end_matches('.')))
}

fn load(path: &Path) -> Result<&'static Library> {
    // SAFETY: running the library's initializers is what the user asked for.
    Ok(Box::leak(Box::new(unsafe { Library::open(Some(path), RTLD_LAZY | RTLD_GLOBAL)? })))
}

struct CxxApi(cxx::UniquePtr<bridge::Ambassador>);

// SAFETY: the driver guards its own state, and whether the RTI does is among the things under test.
unsafe impl Send for CxxApi {}
// SAFETY: as above.
unsafe impl Sync for CxxApi {}

impl Api for CxxApi {
    fn perform(&self, request: &Request) -> Outcome {
        let mut value = bridge::make_value();
        copy(&serde_json::to_value(request).expect("requests are JSON"), value.pin_mut());
        parse(self.0.perform(&value).expect("the driver catches exceptions").as_bytes())
    }
}

pub struct Callbacks(Sink);

impl Callbacks {
    fn invoked(&self, callback: &cxx::CxxString) {
        self.0.invoked(parse(callback.as_bytes()));
    }
}

/// A value that the protocol cannot hold, such as an invalid enumerator, ends the process and the scenario.
fn parse<T: serde::de::DeserializeOwned>(json: &[u8]) -> T {
    serde_json::from_slice(json).unwrap_or_else(|error| {
        eprintln!("the RTI gave an invalid value ({error}): {}", String::from_utf8_lossy(json));
        std::process::exit(1)
    })
}

fn copy(from: &Value, mut to: Pin<&mut bridge::Value>) {
    match from {
        Value::Null => {}
        Value::Bool(flag) => bridge::set_number(to, u64::from(*flag), 0.0),
        Value::Number(number) => {
            let whole = number.as_u64().or(number.as_i64().map(i64::cast_unsigned));
            bridge::set_number(to, whole.unwrap_or_default(), number.as_f64().unwrap_or_default());
        }
        Value::String(text) => bridge::set_text(to, &Vec::from_iter(text.chars().map(u32::from))),
        Value::Array(items) => {
            bridge::set_number(to.as_mut(), 0, 0.0);
            items.iter().for_each(|item| copy(item, bridge::add_item(to.as_mut(), "")));
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| copy(field, bridge::add_item(to.as_mut(), key)));
        }
    }
}
