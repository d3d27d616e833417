//! `doctor` and `run`, on programs that are linked against stand-ins for other vendors' libraries. The programs
//! are C with mangled names, and print which file each symbol came from.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use rustix::process::{Pid, Signal};

use crate::Outcome;
use crate::support::Place;

const FACTORY_2010: &str = "_ZN8rti1516e20RTIambassadorFactory19createRTIambassadorEv";
const TIME_2010: &str = "_ZN8rti1516e25LogicalTimeFactoryFactory22makeLogicalTimeFactoryERKNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEE";
const NAME_2000: &str =
    "_ZN7rti151616RTIinternalErrorC1ERKNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEE";
const OLD_STRING_2010: &str = "_ZN8rti1516e16RTIinternalErrorC1ERKSbIwSt11char_traitsIwESaIwEE";
const NARROW_13: &str = "_ZN3RTI13RTIambassador23publishInteractionClassEj";
const WIDE_13: &str = "_ZN3RTI13RTIambassador23publishInteractionClassEm";
const DLC_13: &str = "_ZN5rti1319AttributeSetFactory6createEm";

/// Each ABI's file name, a symbol of it, its folder, and what `doctor` says.
const ABIS: [(&str, &str, &str, [&str; 2]); 6] = [
    ("librti1516e.so.1", FACTORY_2010, "lib", ["IEEE 1516-2010", "OpenRTI"]),
    ("librti1516.so.1", NAME_2000, "lib", ["IEEE 1516-2000", "String ABI  new"]),
    ("libRTI-NG.so.1", NARROW_13, "lib/hla13-openrti", ["HLA 1.3", "Vendor      OpenRTI"]),
    ("libRTI-NG.so.1", WIDE_13, "lib", ["HLA 1.3", "CERTI"]),
    ("libRTI-NG_64.so", DLC_13, "lib/hla13-dlc", ["the DLC API", "Portico or MAK"]),
    ("librti1516e64.so", OLD_STRING_2010, "lib/old-string-abi", ["String ABI  old", "Pitch, MAK or Portico"]),
];

const RPATH: &str = "-Wl,--disable-new-dtags,-rpath,$ORIGIN/vendor";
const RUNPATH: &str = "-Wl,--enable-new-dtags,-rpath,$ORIGIN/vendor";

impl Place {
    fn compile(&self, source: &str, arguments: &[&str]) {
        self.write("source.c", source);
        let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        Outcome::of(
            compiler
                .args(["source.c", "-fPIC", "-Wl,--no-as-needed"])
                .args(arguments)
                .current_dir(self.path()),
        )
        .succeeds();
    }

    fn library(&self, path: &str, symbols: &[&str]) -> &Self {
        let (directory, name) = path.rsplit_once('/').unwrap();
        fs::create_dir_all(self.path().join(directory)).unwrap();
        let source: String = symbols.iter().map(|symbol| format!("void {symbol}(void) {{}}\n")).collect();
        self.compile(&source, &["-shared", "-nostdlib", &format!("-Wl,-soname,{name}"), "-o", path]);
        self
    }

    /// It exits with its number of arguments, after waiting for a signal if the first is `wait`.
    fn program(&self, symbols: &[&str], link: &[&str]) {
        let each = |line: fn(&str) -> String| symbols.iter().copied().map(line).collect::<String>();
        let source = format!(
            "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <stdio.h>\n#include <unistd.h>\n{}\
             int main(int count, char **words) {{ Dl_info info; {} fflush(stdout);\n\
             if (count > 1 && words[1][0] == 'w') pause();\nreturn count - 1; }}",
            each(|symbol| format!("void {symbol}(void);\n")),
            each(|symbol| format!("dladdr({symbol}, &info); puts(info.dli_fname);")),
        );
        self.compile(&source, &[link, &["-pie", "-ldl", "-o", "federate"]].concat());
    }

    fn swap(&self, line: &str) -> Command {
        let mut command = self.tool(line);
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    fn doctor(&self) -> Outcome {
        Outcome::of(&mut self.swap("doctor federate --libraries lib"))
    }

    /// The files from which the program's symbols came, under `run` and under the commands that `doctor` gives.
    fn swapped(&self) -> Vec<PathBuf> {
        let files = |outcome: Outcome| {
            assert_eq!(outcome.err, "");
            Vec::from_iter(
                outcome.succeeds().out.lines().map(|path| self.path().join(path).canonicalize().unwrap()),
            )
        };
        let run = files(Outcome::of(&mut self.swap("run --libraries lib -- ./federate")));
        let advice = self.doctor().succeeds().out;
        let mut shell = Command::new("sh");
        shell.args(["-c", advice.split_once("or by hand:").unwrap().1]).current_dir(self.path());
        assert_eq!(files(Outcome::of(shell.env_remove("LD_LIBRARY_PATH"))), run);
        run
    }

    fn file(&self, path: &str) -> PathBuf {
        self.path().join(path).canonicalize().unwrap()
    }

    fn remove(&self, directory: &str) {
        fs::remove_dir_all(self.path().join(directory)).unwrap();
    }
}

fn swap_each(place: &Place, abis: &[(&str, &str, &str, [&str; 2])]) {
    for (name, symbol, folder, facts) in abis {
        let (vendors, ours) = (format!("vendor/{name}"), [place.file(&format!("{folder}/{name}"))]);
        for path in [RPATH, RUNPATH] {
            place.library(&vendors, &[symbol]).program(&[symbol], &[&vendors, path]);
            let report = place.doctor().prints(facts).out;
            assert_eq!(report.contains("An RPATH pins"), path == RPATH, "{report}");
            assert_eq!(place.swapped(), ours);
        }
        place.remove("vendor");
        place.doctor().prints(facts).prints(&["not found"]);
        assert_eq!(place.swapped(), ours);
    }
}

#[test]
fn each_abi_gets_its_folder_with_and_without_an_rpath() {
    let place = Place::new();
    ABIS.iter()
        .for_each(|(name, symbol, folder, _)| _ = place.library(&format!("{folder}/{name}"), &[symbol]));
    swap_each(&place, &ABIS);
}

#[test]
#[ignore = "needs PARTITA_STAGE, which `cargo xtask test swap` sets"]
fn the_real_libraries_take_the_vendors_place() {
    let place = Place::new();
    std::os::unix::fs::symlink(
        PathBuf::from(env::var_os("PARTITA_STAGE").unwrap()).join("lib"),
        place.path().join("lib"),
    )
    .unwrap();
    swap_each(&place, &ABIS[..5]);
}

#[test]
fn a_jvm_that_is_never_called_gets_a_stand_in() {
    let place = Place::new();
    place.library("lib/librti1516e64.so", &[FACTORY_2010]).library("lib/libpartita.so.1", &[]);
    for calls in [&[FACTORY_2010][..], &[FACTORY_2010, "JNI_CreateJavaVM"]] {
        place
            .library("vendor/librti1516e64.so", &[FACTORY_2010])
            .library("jre/libjvm.so", &["JNI_CreateJavaVM"]);
        place.library("jre/libverify.so", &[]);
        place.program(calls, &["vendor/librti1516e64.so", "jre/libjvm.so", "jre/libverify.so", RPATH]);
        place.remove("jre");
        let report = place.doctor().prints(&["Vendor      Pitch\n", "a stand-in"]);
        if calls.len() == 1 {
            assert_eq!(place.swapped(), [place.file("lib/librti1516e64.so")]);
        } else {
            assert_eq!(report.prints(&["it calls the JVM"]).status, Some(1));
        }
    }
}

#[test]
fn a_vendors_extension_is_named() {
    let place = Place::new();
    let symbols = [FACTORY_2010, "_ZN6vendor10turboBoostEi"];
    place.library("lib/librti1516e64.so", &symbols[..1]).library("vendor/librti1516e64.so", &symbols);
    place.program(&symbols, &["vendor/librti1516e64.so"]);
    assert_eq!(place.doctor().prints(&["lacks 1 symbol,", "\n  vendor::turboBoost(int)\n"]).status, Some(1));
    let run = Outcome::of(&mut place.swap("run --libraries lib ./federate"));
    assert!(run.status != Some(0) && run.err.contains("such as vendor::turboBoost(int)"), "{run:?}");
}

#[test]
fn a_users_own_time_library_stays_and_the_vendors_goes() {
    let place = Place::new();
    for directory in ["lib", "vendor"] {
        place.library(&format!("{directory}/librti1516e64.so"), &[FACTORY_2010]);
        place.library(&format!("{directory}/libfedtime1516e64.so"), &[TIME_2010]);
    }
    place.library("own/libfedtime1516e64.so", &[TIME_2010]);
    for (first, expected) in [("vendor", "lib"), ("own", "own")] {
        let path = format!("-Wl,-rpath,$ORIGIN/{first}");
        place.program(
            &[FACTORY_2010, TIME_2010],
            &["vendor/librti1516e64.so", "vendor/libfedtime1516e64.so", &path, RPATH],
        );
        let time = place.file(&format!("{expected}/libfedtime1516e64.so"));
        assert_eq!(place.swapped(), [place.file("lib/librti1516e64.so"), time]);
    }
}

#[test]
fn an_rti_is_found_behind_the_programs_own_library_and_under_any_name() {
    let place = Place::new();
    place.library("lib/librti1516e64.so", &[FACTORY_2010]).library("vendor/libacme.so.7", &[FACTORY_2010]);
    let bridge = format!("void {FACTORY_2010}(void); void bridge(void) {{ {FACTORY_2010}(); }}");
    place.compile(
        &bridge,
        &["-shared", "-Wl,-soname,libbridge.so", "-o", "vendor/libbridge.so", "vendor/libacme.so.7"],
    );
    place.program(&["bridge"], &["vendor/libbridge.so", "-Wl,-rpath-link,vendor", RPATH]);
    place.doctor().succeeds().prints(&[
        "IEEE 1516-2010",
        "An RPATH pins the old libacme.so.7",
        "LD_PRELOAD=",
    ]);

    place.program(&[FACTORY_2010], &["vendor/libacme.so.7"]);
    Outcome::of(place.swap("run --libraries lib ./federate").env("LD_LIBRARY_PATH", "vendor"))
        .succeeds()
        .prints(&["links-"]);
}

#[test]
fn arguments_the_exit_status_and_signals_pass_through() {
    let place = Place::new();
    place
        .library("the lib/librti1516e.so.1", &[FACTORY_2010])
        .library("vendor/librti1516e.so.1", &[FACTORY_2010]);
    place.program(&[FACTORY_2010], &["vendor/librti1516e.so.1", RPATH]);
    let run = |arguments: &[&str]| {
        let mut command = place.swap("run --libraries");
        command.args(["the lib", "--", "./federate"]).args(arguments);
        command
    };
    let outcome = Outcome::of(&mut run(&["--help", "two words", ""]));
    assert_eq!(
        (outcome.status, PathBuf::from(outcome.out.trim()).canonicalize().unwrap()),
        (Some(3), place.file("the lib/librti1516e.so.1"))
    );

    let mut child = run(&["wait"]).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    rustix::process::kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn what_cannot_be_swapped_gets_one_line() {
    let place = Place::new();
    let libcxx =
        "_ZN8rti1516e16RTIinternalErrorC1ERKNSt3__112basic_stringIwNS1_11char_traitsIwEENS1_9allocatorIwEEEE";
    place.library("vendor/librti1516e64.so", &[libcxx]).program(&[libcxx], &["vendor/librti1516e64.so"]);
    place.run("run ./federate").refuses("libc++");
    place
        .write("text", "words")
        .write("empty", "")
        .write("cut", &place.read("federate")[..200])
        .write("old", b"\x7fELF\x01");
    for command in ["doctor", "run --"] {
        for (file, cause) in [
            ("./text", "not a binary"),
            ("./empty", "not a binary"),
            ("./vendor", "not a binary"),
            ("./cut", "cut short"),
            ("./old", "32-bit"),
            ("./absent", "No such file"),
            ("absent", "neither on PATH"),
        ] {
            place.run(&format!("{command} {file}")).refuses(cause);
        }
    }
    place.run("doctor sh").refuses("not linked against an HLA library");
    assert_eq!(Outcome::of(place.tool("run -- sh -c").arg("exit 7")).status, Some(7));
}
