//! The three binary interfaces of HLA 1.3. They are built from one source, and share their headers.

use crate::edition::{Abi, FROM_CXX03, Family, Part, Strings, pairs};

const PARTS: &[Part] = &[
    Part { role: "librti", sources: &["hla13/ambassador"] },
    Part { role: "libfedtime", sources: &["hla13/fedtime"] },
];

/// MAK's shares its librti with Portico's, since it is not known which ABI that has.
const UNVERSIONED: &[[&str; 2]] = &[
    ["libRTI-NG_64.so", "libFedTime_64.so"], // Portico
    ["libRTI-NG_64.so", "libfedtime_64.so"], // MAK
    ["libRTI-NG_64d.so", "libFedTime_64d.so"],
    ["libRTI-NG64.so", "libFedTime64.so"], // older Portico
    ["libRTI-NG64d.so", "libFedTime64d.so"],
];

/// CERTI's, of which OpenRTI has the first too.
const VERSIONED: &[[&str; 2]] =
    &[["libRTI-NG.so.1", "libFedTime.so.1"], ["libRTI-NGd.so.1", "libFedTimed.so.1"]];

pub const NG: Abi = Abi {
    name: "1.3",
    year: 1998,
    namespace: "RTI",
    headers: "hla13",
    defines: "",
    standards: FROM_CXX03,
    folder: "",
    strings: Strings::Either,
    parts: PARTS,
    scripts: &[],
    families: families_of_ng,
    tables: "cpp-hla13",
    variants: &["certi"],
};

pub const DLC: Abi = Abi {
    name: "1.3-dlc",
    namespace: "rti13",
    defines: "-DPARTITA_HLA13_DLC",
    standards: OLDEST_AND_LATEST,
    folder: "hla13-dlc",
    strings: Strings::NewOnly,
    families: || pairs(UNVERSIONED),
    tables: "cpp-hla13-dlc",
    variants: &[],
    ..NG
};

pub const OPENRTI: Abi = Abi {
    name: "1.3-openrti",
    namespace: "RTI",
    defines: "-DPARTITA_HLA13_OPENRTI",
    folder: "hla13-openrti",
    families: || pairs(&VERSIONED[..1]),
    tables: "cpp-hla13-openrti",
    ..DLC
};

const OLDEST_AND_LATEST: &[&str] = &["c++03", "c++20"];

fn families_of_ng() -> Vec<Family> {
    pairs(&[UNVERSIONED, VERSIONED].concat())
}
