//! What file names and mangled symbols say about the RTI that a program was built for.

use partita::Edition;

use super::elf::Elf;

/// Which layout of `std::wstring` a program has.
#[derive(Clone, Copy, PartialEq)]
pub enum Strings {
    New,
    /// `_GLIBCXX_USE_CXX11_ABI=0`, or g++ 4 and earlier.
    Old,
    Libcxx,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Rti,
    /// A libfedtime or a libauthorizer, which a user may replace.
    Replaceable,
    /// What only the vendor's RTI needs, though its link line names it.
    Leftover,
}

/// The scope of each API's symbols, as it is mangled.
const SCOPES: [(&str, Edition); 5] = [
    ("12rti1516_2025", Edition::Ieee2025),
    ("8rti1516e", Edition::Ieee2010),
    ("7rti1516", Edition::Ieee2000),
    (DLC_SCOPE, Edition::Hla13),
    ("3RTI", Edition::Hla13),
];
const DLC_SCOPE: &str = "5rti13";

const JVM_LIBRARIES: [&str; 4] = ["libjvm.so", "libjava.so", "libverify.so", "libjsig.so"];
/// Those of OpenRTI and CERTI.
const INNER_LIBRARIES: [&str; 5] = ["libOpenRTI.", "libCERTI.", "libCERTId.", "libHLA.", "libHLAd."];

/// The role of the library with this file name, which is `found` if it exists.
pub fn role(name: &str, found: Option<&Elf>) -> Option<Role> {
    let begins =
        |prefixes: &[&str]| prefixes.iter().any(|it| name.to_lowercase().starts_with(&it.to_lowercase()));
    if begins(&["libfedtime", "libauthorizer1516"]) {
        Some(Role::Replaceable)
    } else if begins(&JVM_LIBRARIES) || begins(&INNER_LIBRARIES) {
        Some(Role::Leftover)
    } else if begins(&["librti1516", "libRTI-NG", "librti13"])
        || found.and_then(edition_implemented).is_some()
    {
        Some(Role::Rti)
    } else {
        None
    }
}

pub fn is_of_jvm(symbol: &str) -> bool {
    ["JNI_", "JVM_", "JNU_", "jio_"].iter().any(|prefix| symbol.starts_with(prefix))
}

pub fn is_jvm_library(name: &str) -> bool {
    JVM_LIBRARIES.contains(&name)
}

/// The edition of which a file defines the RTI ambassador.
pub fn edition_implemented(file: &Elf) -> Option<Edition> {
    let makes_one =
        |symbol: &&String| symbol.contains("19createRTIambassador") || symbol.contains("13RTIambassadorC1");
    // From 1516-2000 on the class is abstract, and any program may hold its inline constructor.
    let counts =
        |symbol: &String, edition| edition == Edition::Hla13 || symbol.contains("20RTIambassadorFactory");
    file.exports
        .keys()
        .filter(makes_one)
        .find_map(|symbol| edition_of_symbol(symbol).filter(|it| counts(symbol, *it)))
}

pub fn edition_of_library(name: &str) -> Edition {
    let editions =
        [("1516_202", Edition::Ieee2025), ("1516e", Edition::Ieee2010), ("1516", Edition::Ieee2000)];
    editions.into_iter().find(|(part, _)| name.contains(part)).map_or(Edition::Hla13, |(_, edition)| edition)
}

pub fn edition_of_symbol(symbol: &str) -> Option<Edition> {
    let scope = outermost_scope(symbol)?;
    SCOPES.into_iter().find(|(name, _)| scope.starts_with(name)).map(|(_, edition)| edition)
}

pub fn is_of_dlc(symbol: &str) -> bool {
    outermost_scope(symbol).is_some_and(|scope| scope.starts_with(DLC_SCOPE))
}

/// What follows `_ZN`, `_ZNK`, `_ZTVN` and the like.
fn outermost_scope(symbol: &str) -> Option<&str> {
    Some(symbol.strip_prefix("_Z")?.trim_start_matches(|c: char| c.is_ascii_uppercase()))
}

/// OpenRTI's HLA 1.3 has the file names of CERTI's, but `unsigned int`, mangled as `j`, where the others have
/// `unsigned long`, mangled as `m`. The vendor's library is asked only if the callers do not tell.
pub fn has_narrow_handles(callers: &[&Elf], vendors: Option<&Elf>) -> Option<bool> {
    const BEFORE_A_HANDLE: [&str; 9] = [
        "RTIambassador18getAttributeHandleEPKc",
        "RTIambassador18getParameterHandleEPKc",
        "RTIambassador18publishObjectClassE",
        "RTIambassador22registerObjectInstanceE",
        "RTIambassador23publishInteractionClassE",
        "RTIambassador25subscribeInteractionClassE",
        "RTIambassador30subscribeObjectClassAttributesE",
        "SetFactory6createE",
        "22discoverObjectInstanceE",
    ];
    let tells = |file: &Elf| {
        let names = file.symbol_names();
        let after = BEFORE_A_HANDLE.iter().flat_map(|part| names.split(part).skip(1));
        let by_handle =
            after.into_iter().find_map(|rest| rest.starts_with(['j', 'm']).then(|| rest.starts_with('j')));
        by_handle.or_else(|| Some(*file.exports.get("_ZTVN3RTI9ExceptionE")? == 32))
    };
    callers.iter().copied().chain(vendors).find_map(tells)
}

/// The layout that the first telling symbol shows.
pub fn strings<'a>(mut symbols: impl Iterator<Item = &'a String>) -> Option<Strings> {
    symbols.find_map(|symbol| match symbol {
        _ if symbol.contains("St3__1") => Some(Strings::Libcxx),
        _ if symbol.contains("St7__cxx11") || symbol.contains("B5cxx11") => Some(Strings::New),
        _ if symbol.contains("SbIwSt11char_traits") => Some(Strings::Old),
        _ if symbol.starts_with("_ZNSs") || symbol.starts_with("_ZNKSs") => Some(Strings::Old),
        _ => None,
    })
}

/// File names under which Partita has an edition's library, for a program that knows another.
pub fn usual_names(edition: Edition, role: Role) -> [&'static str; 2] {
    match (edition, role == Role::Rti) {
        (Edition::Hla13, true) => ["libRTI-NG.so.1", "libRTI-NG_64.so"],
        (Edition::Hla13, false) => ["libFedTime.so.1", "libFedTime_64.so"],
        (Edition::Ieee2000, true) => ["librti1516_64.so", "librti1516.so.1"],
        (Edition::Ieee2000, false) => ["libfedtime1516_64.so", "libfedtime1516.so.1"],
        (Edition::Ieee2010, true) => ["librti1516e64.so", "librti1516e.so.1"],
        (Edition::Ieee2010, false) => ["libfedtime1516e64.so", "libfedtime1516e.so.1"],
        (Edition::Ieee2025, true) => ["librti1516_2025.so", "librti1516_2025gcc7.so"],
        (Edition::Ieee2025, false) => ["libfedtime1516_2025.so", "libfedtime1516_2025gcc7.so"],
    }
}

/// Who made the RTI library `name`. `user` is the file that asks for it.
pub fn vendor(name: &str, found: Option<&Elf>, user: &Elf, has_narrow_handles: Option<bool>) -> &'static str {
    let needs = |prefix| user.needs(prefix) || found.is_some_and(|found| found.needs(prefix));
    let places = [found.map(|found| found.path.as_os_str()), user.rpath.as_deref(), user.runpath.as_deref()];
    let places =
        Vec::from_iter(places.into_iter().flatten().map(|place| place.to_string_lossy().to_lowercase()));
    let is_in = |word| places.iter().any(|place| place.contains(word));
    let is_versioned = name.contains(".so.");
    match name {
        _ if found.is_some_and(|found| found.needs("libpartita")) => "Partita",
        _ if needs("libOpenRTI")
            || has_narrow_handles == Some(true)
            || (is_versioned && name.starts_with("librti")) =>
        {
            "OpenRTI"
        }
        _ if needs("libCERTI") || name.starts_with("libRTI1516") => "CERTI",
        _ if is_versioned && has_narrow_handles == Some(false) => "CERTI",
        _ if is_versioned && name.starts_with("libRTI-NG") => {
            "CERTI or OpenRTI, which use the same file name"
        }
        _ if is_in("portico") || needs("libjsig") => "Portico",
        _ if is_in("prti") || is_in("/pitch") || needs("libverify") || name.contains("gcc") => "Pitch",
        _ if is_in("makrti") || is_in("/mak/") || name == "librti1516_64.so" || needs("libfedtime_64") => {
            "MAK"
        }
        _ if name.starts_with("libRTI-NG") => "Portico or MAK, which use the same file name",
        _ if name.starts_with("librti1516e") && needs("libjvm") => {
            "Pitch or Portico, which use the same file name"
        }
        _ if name.starts_with("librti1516e") => "Pitch, MAK or Portico, which use the same file name",
        _ => "not known",
    }
}

pub fn demangle(symbol: &str) -> String {
    let demangled = cpp_demangle::Symbol::new(symbol).ok().and_then(|symbol| symbol.demangle().ok());
    demangled.unwrap_or_else(|| symbol.into())
}
