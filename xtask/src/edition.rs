//! The binary interfaces of the C++ API, and the file names under which other vendors ship them.

use std::ops::RangeInclusive;

use crate::hla13;

/// The versions of g++ that Pitch puts in its HLA 4 file names.
pub const PITCH_COMPILERS: RangeInclusive<u8> = 7..=14;

/// Where the libraries for `_GLIBCXX_USE_CXX11_ABI=0` go, below `lib/`.
pub const OLD_STRING_FOLDER: &str = "old-string-abi";

/// One binary interface: a set of headers, and the libraries behind them.
#[derive(Clone, Copy)]
pub struct Abi {
    /// Unique, but for the same ABI with old strings.
    pub name: &'static str,
    /// The value of `PARTITA_EDITION`.
    pub year: u16,
    pub namespace: &'static str,
    /// Its folder in `include/`.
    pub headers: &'static str,
    /// What else a source needs in order to see this ABI.
    pub defines: &'static str,
    /// The C++ standards that its headers support.
    pub standards: &'static [&'static str],
    /// Its folder below `lib/`, if its file names clash with another's.
    pub folder: &'static str,
    pub strings: Strings,
    /// Its librti, then the libraries that a user may replace.
    pub parts: &'static [Part],
    /// Linker scripts for its librti.
    pub scripts: &'static [&'static str],
    /// Its sets of libraries. Tests link against the first.
    pub families: fn() -> Vec<Family>,
    /// The folder of its reference tables, for the ABI check.
    pub tables: &'static str,
    /// The variants in those tables whose symbols it exports too.
    pub variants: &'static [&'static str],
}

/// What the two layouts of libstdc++'s strings mean to an ABI.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strings {
    /// It is built for the new layout alone.
    NewOnly,
    /// It is built for the new layout, and has a twin for the old one.
    New,
    /// It is that twin.
    Old,
    /// It passes no such string, so the same libraries serve both.
    Either,
}

/// One library of a family.
pub struct Part {
    /// Its name in the reference tables.
    pub role: &'static str,
    /// Folders or files in `ffi-cxx/src/`. Each is one translation unit.
    pub sources: &'static [&'static str],
}

/// The file names, which are also the SONAMEs, of libraries that load one another: one for each part.
pub type Family = Vec<String>;

const RTI: Part = Part { role: "librti", sources: &["ambassador", "encoding", "time", "value"] };
const FEDTIME: Part = Part { role: "libfedtime", sources: &["fedtime"] };
pub const FROM_CXX03: &[&str] = &["c++03", "c++11", "c++14", "c++17", "c++20"];

pub const IEEE_2000: Abi = Abi {
    name: "2000",
    year: 2000,
    namespace: "rti1516",
    headers: "rti1516",
    defines: "",
    standards: FROM_CXX03,
    folder: "",
    strings: Strings::New,
    parts: &[
        Part { role: "librti", sources: &["ambassador", "value"] },
        Part { role: "libfedtime", sources: &["time/time.cpp", "fedtime2000"] },
    ],
    scripts: &[],
    families: families_2000,
    tables: "cpp-1516-2000",
    variants: &[],
};

pub const IEEE_2010: Abi = Abi {
    name: "2010",
    year: 2010,
    namespace: "rti1516e",
    headers: "rti1516e",
    defines: "",
    standards: FROM_CXX03,
    folder: "",
    strings: Strings::New,
    parts: &[RTI, FEDTIME],
    scripts: &["ffi-cxx/link/long-integers.ld"],
    families: families_2010,
    tables: "cpp-1516e",
    variants: &["RTI_USE_64BIT_LONGS"],
};

pub const IEEE_2025: Abi = Abi {
    name: "2025",
    year: 2025,
    namespace: "rti1516_2025",
    headers: "rti1516_2025",
    defines: "",
    standards: &["c++11", "c++14", "c++17", "c++20"],
    folder: "",
    strings: Strings::NewOnly,
    parts: &[RTI, FEDTIME, Part { role: "libauthorizer", sources: &["authorizer"] }],
    scripts: &[],
    families: families_2025,
    tables: "cpp-1516-2025",
    variants: &[],
};

/// The editions that connect, and have encoders and standard time classes. One source can serve both.
pub const EDITIONS: [Abi; 2] = [IEEE_2010, IEEE_2025];

pub const ABIS: &[Abi] = &[hla13::NG, hla13::DLC, hla13::OPENRTI, IEEE_2000, IEEE_2010, IEEE_2025];

/// The twins of [`ABIS`] for the old layout of strings.
pub fn old_string_abis() -> Vec<Abi> {
    ABIS.iter().filter_map(Abi::with_old_strings).collect()
}

/// Families of a librti and a libfedtime.
pub fn pairs(names: &[[&str; 2]]) -> Vec<Family> {
    names.iter().map(|pair| pair.map(str::to_owned).into()).collect()
}

fn families_2000() -> Vec<Family> {
    pairs(&[
        ["librti1516_64.so", "libfedtime1516_64.so"], // MAK
        ["librti1516.so.1", "libfedtime1516.so.1"],   // OpenRTI
        ["libRTI1516.so.1", "libFedTime1516.so.1"],   // CERTI
        ["libRTI1516d.so.1", "libFedTime1516d.so.1"],
    ])
}

fn families_2010() -> Vec<Family> {
    pairs(&[
        ["librti1516e64.so", "libfedtime1516e64.so"], // Pitch, MAK, Portico
        ["librti1516e64d.so", "libfedtime1516e64d.so"],
        ["librti1516e.so.1", "libfedtime1516e.so.1"], // OpenRTI
        ["libRTI1516e.so.1", "libFedTime1516e.so.1"], // CERTI
        ["libRTI1516ed.so.1", "libFedTime1516ed.so.1"],
    ])
}

fn families_2025() -> Vec<Family> {
    let pitch = PITCH_COMPILERS.flat_map(|gcc| [format!("gcc{gcc}"), format!("gcc{gcc}d")]);
    let family =
        |suffix| ["rti", "fedtime", "authorizer"].map(|name| format!("lib{name}1516_2025{suffix}.so")).into();
    [String::new()].into_iter().chain(pitch).map(family).collect()
}

impl Abi {
    pub fn with_old_strings(&self) -> Option<Self> {
        (self.strings == Strings::New).then_some(Self {
            strings: Strings::Old,
            folder: OLD_STRING_FOLDER,
            ..*self
        })
    }

    /// In two ABIs of HLA 1.3, the API is nested in a class.
    pub fn has_namespace(&self) -> bool {
        self.namespace != "RTI"
    }

    /// A name for its files among those of the other ABIs.
    pub fn label(&self) -> String {
        format!("{}{}", self.name, if self.strings == Strings::Old { "-old-strings" } else { "" })
    }

    /// What a source needs in order to see this ABI, and the C API.
    pub fn flags(&self) -> String {
        let strings = if self.strings == Strings::Old { " -D_GLIBCXX_USE_CXX11_ABI=0" } else { "" };
        format!(
            "-Iinclude -Iinclude/{} -DPARTITA_EDITION={} {}{strings}",
            self.headers, self.year, self.defines
        )
    }

    /// Where its libraries are, given `lib`.
    pub fn directory(&self, lib: &str) -> String {
        if self.folder.is_empty() { lib.to_owned() } else { format!("{lib}/{}", self.folder) }
    }

    /// What a program needs in order to link against this ABI, given its directory.
    pub fn libraries(&self) -> String {
        (self.families)()[0].iter().map(|name| format!("-l:{name}")).collect::<Vec<_>>().join(" ")
    }
}
