//! The editions of the C++ API, and the file names under which other vendors ship them.

use std::ops::RangeInclusive;

/// The versions of g++ that Pitch puts in its HLA 4 file names.
pub const PITCH_COMPILERS: RangeInclusive<u8> = 7..=14;

pub struct Edition {
    pub year: u16,
    /// Also the name of its folder in `include/`.
    pub namespace: &'static str,
    /// The folder of its reference tables, for the ABI check.
    pub tables: &'static str,
    /// The C++ standards that its headers support.
    pub standards: &'static [&'static str],
    /// Linker scripts for its librti.
    pub scripts: &'static [&'static str],
    /// Its sets of libraries. Tests link against the first.
    pub families: fn() -> Vec<Family>,
}

/// The file names, which are also the SONAMEs, of libraries that load one another.
pub struct Family {
    pub rti: String,
    /// The libraries that a user may replace, each with its folder in `ffi-cxx/src/`.
    pub replaceable: Vec<(&'static str, String)>,
}

pub const EDITIONS: [Edition; 2] = [
    Edition {
        year: 2010,
        namespace: "rti1516e",
        tables: "cpp-1516e",
        standards: &["c++03", "c++11", "c++14", "c++17", "c++20"],
        scripts: &["ffi-cxx/link/long-integers.ld"],
        families: families_2010,
    },
    Edition {
        year: 2025,
        namespace: "rti1516_2025",
        tables: "cpp-1516-2025",
        standards: &["c++11", "c++14", "c++17", "c++20"],
        scripts: &[],
        families: families_2025,
    },
];

fn families_2010() -> Vec<Family> {
    [
        ("librti1516e64.so", "libfedtime1516e64.so"), // Pitch, MAK, Portico
        ("librti1516e64d.so", "libfedtime1516e64d.so"),
        ("librti1516e.so.1", "libfedtime1516e.so.1"), // OpenRTI
        ("libRTI1516e.so.1", "libFedTime1516e.so.1"), // CERTI
        ("libRTI1516ed.so.1", "libFedTime1516ed.so.1"),
    ]
    .map(|(rti, fedtime)| Family { rti: rti.to_owned(), replaceable: vec![("fedtime", fedtime.to_owned())] })
    .into()
}

fn families_2025() -> Vec<Family> {
    let pitch = PITCH_COMPILERS.flat_map(|gcc| [format!("gcc{gcc}"), format!("gcc{gcc}d")]);
    let family = |suffix: String| Family {
        rti: format!("librti1516_2025{suffix}.so"),
        replaceable: ["fedtime", "authorizer"]
            .map(|name| (name, format!("lib{name}1516_2025{suffix}.so")))
            .into(),
    };
    [String::new()].into_iter().chain(pitch).map(family).collect()
}

impl Edition {
    /// What a source needs in order to see this edition, and the C API.
    pub fn flags(&self) -> String {
        format!("-Iinclude -Iinclude/{} -DPARTITA_EDITION={}", self.namespace, self.year)
    }

    /// What a program needs in order to link against this edition, given the library directory.
    pub fn libraries(&self) -> String {
        (self.families)()[0].names().map(|name| format!("-l:{name}")).collect::<Vec<_>>().join(" ")
    }
}

impl Family {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [self.rti.as_str()].into_iter().chain(self.replaceable.iter().map(|(_, name)| name.as_str()))
    }
}
