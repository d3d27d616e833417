//! Published object models, from the directory that `PARTITA_SHARED` names. `cargo xtask check-shared` runs these.

use std::path::PathBuf;
use std::{env, fs};

use partita::model::Edition;

use crate::Outcome;
use crate::fom::{load, names};
use crate::support::Place;

struct Set {
    name: String,
    modules: Vec<PathBuf>,
    mim: Option<PathBuf>,
    loads: bool,
}

fn sets() -> Vec<Set> {
    let foms = PathBuf::from(env::var_os("PARTITA_SHARED").expect("PARTITA_SHARED is set")).join("foms");
    let manifest = fs::read_to_string(foms.join("manifest.tsv")).unwrap();
    let mut rows = manifest.lines().map(|line| Vec::from_iter(line.split('\t')));
    let outcome = rows.next().unwrap().iter().position(|column| *column == "outcome").unwrap();
    let set = |row: Vec<&str>| Set {
        name: row[0].into(),
        modules: row[1].split(',').map(|path| foms.join(path)).collect(),
        mim: (row[2] != "-").then(|| foms.join(row[2])),
        loads: row[outcome] == "loads",
    };
    rows.map(set).collect()
}

impl Set {
    fn run(&self, place: &Place, line: &str) -> Outcome {
        let mim = self.mim.iter().flat_map(|mim| ["--mim".as_ref(), mim.as_os_str()]);
        Outcome::of(place.tool(line).args(&self.modules).args(mim))
    }
}

#[test]
#[ignore = "needs PARTITA_SHARED"]
fn check_fails_for_just_the_sets_that_are_refused() {
    let place = Place::new();
    for set in sets() {
        let outcome = set.run(&place, "fom check");
        assert_eq!((outcome.status, &*outcome.err), (Some(i32::from(!set.loads)), ""), "{}", set.name);
    }
}

#[test]
#[ignore = "needs PARTITA_SHARED"]
fn every_set_converts_and_loads_again_with_the_same_names() {
    let read = |path: &PathBuf| fs::read(path).unwrap();
    for set in sets().into_iter().filter(|set| set.loads) {
        let place = Place::new();
        let original =
            load(Edition::Ieee2025, set.mim.as_ref().map(read), set.modules.iter().map(read).collect());
        for year in [2025, 2010] {
            let xml = set.run(&place, &format!("fom convert --to {year}")).succeeds().out;
            let again = load(Edition::Ieee2025, None, vec![xml.into()]);
            let (before, after) = (names(&original), names(&again));
            let changed: Vec<_> = before.symmetric_difference(&after).take(5).collect();
            assert!(changed.is_empty(), "{} as {year}: {changed:#?}", set.name);
            for (name, data_type) in original.data_types().filter(|_| year == 2025) {
                assert_eq!(again.data_type(name), Some(data_type), "{name} in {}", set.name);
            }
        }
    }
}
