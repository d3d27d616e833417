//! What one program or library asks of the dynamic loader, and what it offers.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::read::elf::{ElfFile64, Sym};
use object::{
    Architecture, Endianness, Object, ObjectSection, ObjectSymbol, ReadCache, RelocationFlags,
    RelocationTarget, elf,
};
use rustc_hash::{FxHashMap, FxHashSet};

const THIS_MACHINE: Architecture =
    if cfg!(target_arch = "aarch64") { Architecture::Aarch64 } else { Architecture::X86_64 };

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Elf64,
    Elf32,
    Script,
    Windows,
    /// Such as a jar.
    Zip,
    Other,
}

pub fn kind_of(path: &Path) -> Result<Kind> {
    let read = || {
        let mut start = Vec::new();
        // Opening a named pipe would wait for a writer.
        if path.metadata()?.is_file() {
            File::open(path)?.take(5).read_to_end(&mut start)?;
        }
        Ok::<_, io::Error>(start)
    };
    Ok(match read().with_context(|| format!("cannot read {path:?}"))?[..] {
        [0x7f, b'E', b'L', b'F', 1] => Kind::Elf32,
        [0x7f, b'E', b'L', b'F', _] => Kind::Elf64,
        [b'#', b'!', ..] => Kind::Script,
        [b'M', b'Z', ..] => Kind::Windows,
        [b'P', b'K', ..] => Kind::Zip,
        _ => Kind::Other,
    })
}

pub struct Elf {
    pub path: PathBuf,
    /// It has an interpreter, unlike a library or a static program.
    pub is_program: bool,
    pub needed: Vec<OsString>,
    /// The loader ignores it if there is a `runpath`.
    pub rpath: Option<OsString>,
    pub runpath: Option<OsString>,
    /// The symbols that another file must define.
    pub imports: Vec<String>,
    /// With their sizes.
    pub exports: FxHashMap<String, u64>,
}

impl Elf {
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "it is not a file");
        let cache = ReadCache::new(File::open(path)?);
        let file = ElfFile64::<Endianness, _>::parse(&cache).context("it is damaged or cut short")?;
        let machine = file.architecture();
        ensure!(
            machine == THIS_MACHINE,
            "it was built for {machine:?}, and this Partita for {THIS_MACHINE:?}"
        );
        let mut elf = Self {
            path: path.into(),
            is_program: file.section_by_name(".interp").is_some(),
            needed: Vec::new(),
            rpath: None,
            runpath: None,
            imports: Vec::new(),
            exports: FxHashMap::default(),
        };
        let dynamic = file.elf_dynamic_table()?;
        for entry in dynamic.iter() {
            let text = || dynamic.string(entry).map(|text| OsStr::from_bytes(text).to_owned());
            match entry.tag {
                elf::DT_NEEDED => elf.needed.push(text()?),
                elf::DT_RPATH => elf.rpath = Some(text()?),
                elf::DT_RUNPATH => elf.runpath = Some(text()?),
                _ => {}
            }
        }
        elf.rpath.take_if(|_| elf.runpath.is_some());

        // A program holds its own copy of a library's data, which looks like a definition.
        let relocations = file.dynamic_relocations().into_iter().flatten().take_while(|_| elf.is_program);
        let copies: FxHashSet<_> = relocations
            .filter_map(|(_, relocation)| match (relocation.flags(), relocation.target()) {
                (
                    RelocationFlags::Elf { r_type: elf::R_X86_64_COPY | elf::R_AARCH64_COPY },
                    RelocationTarget::Symbol(index),
                ) => Some(index),
                _ => None,
            })
            .collect();
        // Read one by one, the names would each cost a system call.
        let names = file.section_by_name(".dynstr").map_or(Ok(&[][..]), |section| section.data())?;
        for symbol in file.dynamic_symbols().filter(ObjectSymbol::is_global) {
            let name = names.get(symbol.elf_symbol().st_name(file.endian()) as usize..).unwrap_or_default();
            let name = String::from_utf8_lossy(name.split(|&byte| byte == 0).next().unwrap_or_default())
                .into_owned();
            if (symbol.is_undefined() && !symbol.is_weak()) || copies.contains(&symbol.index()) {
                elf.imports.push(name.clone());
            }
            if !symbol.is_undefined() {
                elf.exports.insert(name, symbol.size());
            }
        }
        Ok(elf)
    }

    /// All in one text, those that only a debugger sees included.
    pub fn symbol_names(&self) -> String {
        let read = || {
            let cache = ReadCache::new(File::open(&self.path).ok()?);
            let file = ElfFile64::<Endianness, _>::parse(&cache).ok()?;
            let tables =
                [".dynstr", ".strtab"].into_iter().filter_map(|name| file.section_by_name(name)?.data().ok());
            Some(tables.map(String::from_utf8_lossy).collect())
        };
        read().unwrap_or_default()
    }

    pub fn needs(&self, prefix: &str) -> bool {
        self.needed.iter().any(|name| name.as_bytes().starts_with(prefix.as_bytes()))
    }
}
