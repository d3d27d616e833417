//! Published object models, from the directory that `PARTITA_SHARED` names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use partita_core::model::{AttributeHandle, Edition, Fdd, ModelError, Module, ObjectModel};
use quick_xml::events::Event;

const EDITIONS: [Edition; 2] = [Edition::Ieee2010, Edition::Ieee2025];
const COUNTS: [&str; 5] = ["object_classes", "attributes", "interaction_classes", "parameters", "dimensions"];

fn module(path: &str) -> Module {
    let shared = PathBuf::from(std::env::var_os("PARTITA_SHARED").expect("PARTITA_SHARED is set"));
    let content =
        std::fs::read(shared.join("foms").join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
    Module { designator: path.into(), content }
}

fn text(path: &str) -> String {
    String::from_utf8(module(path).content).unwrap()
}

/// A row of the manifest, by column.
struct Set(BTreeMap<String, String>);

impl Set {
    fn all() -> Vec<Self> {
        let manifest = text("manifest.tsv");
        let mut rows = manifest.lines().map(|line| line.split('\t').map(String::from));
        let header = rows.next().unwrap();
        rows.map(|row| Self(header.clone().zip(row).collect())).collect()
    }

    fn loading() -> impl Iterator<Item = Self> {
        Self::all().into_iter().filter(|set| set.0["outcome"] == "loads")
    }

    fn modules(&self) -> Vec<Module> {
        self.0["modules"].split(',').map(module).collect()
    }

    fn create(&self, edition: Edition, modules: &[Module]) -> Result<ObjectModel, ModelError> {
        let mim = (self.0["mim"] != "-").then(|| module(&self.0["mim"]));
        ObjectModel::create(edition, mim.as_ref(), modules)
    }

    fn edition(&self) -> Edition {
        if self.0["format"] == "1516-2025" { Edition::Ieee2025 } else { Edition::Ieee2010 }
    }

    fn load(&self, modules: &[Module]) -> ObjectModel {
        self.create(self.edition(), modules).unwrap_or_else(|error| panic!("{}: {error}", self.0["set"]))
    }
}

/// As the manifest counts: without the MOM, the privilege to delete and the MIM's dimensions.
fn counts(fdd: &Fdd, mim: &Fdd) -> [String; 5] {
    let counted = |name: &str| !matches!(name.split('.').nth(1), Some("HLAmanager" | "Manager"));
    [
        fdd.object_classes().filter(|(_, class)| counted(&class.name)).count(),
        fdd.attributes()
            .filter(|(handle, _)| *handle != AttributeHandle::PRIVILEGE_TO_DELETE)
            .filter(|(_, attribute)| counted(&fdd.object_class(attribute.class).unwrap().name))
            .count(),
        fdd.interaction_classes().filter(|(_, class)| counted(&class.name)).count(),
        fdd.parameters().filter(|(_, row)| counted(&fdd.interaction_class(row.class).unwrap().name)).count(),
        fdd.dimensions().count() - mim.dimensions().count(),
    ]
    .map(|count| count.to_string())
}

/// Each property in a file, as its path of names and its text. This shares no code with the model's reader.
fn facts(xml: &str) -> BTreeSet<String> {
    const PROSE: [&str; 8] = [
        "modelIdentification",
        "notes",
        "semantics",
        "updateCondition",
        "interpretation",
        "normalization",
        "inputDataDescription",
        "outputDataSemantics",
    ];
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().trim_text(true);
    let (mut path, mut facts, mut fields) = (Vec::<String>::new(), BTreeSet::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start) => {
                let mut tag = String::from_utf8(start.name().0.to_vec()).unwrap();
                let in_basic_data = path.last().is_some_and(|parent| parent.starts_with("basicData"));
                if PROSE.contains(&tag.as_str()) || (in_basic_data && tag == "encoding") {
                    reader.read_to_end(start.name()).unwrap();
                    continue;
                }
                // The order of a record's fields is a fact too.
                if tag == "fixedRecordData" {
                    fields = 0;
                } else if tag == "field" {
                    fields += 1;
                    tag = format!("field {fields}");
                }
                path.push(tag);
            }
            Event::Text(text) if !path.is_empty() => {
                let text = text.decode().unwrap();
                if let [.., owner, last] = &mut path[..]
                    && last == "name"
                {
                    *owner = format!("{owner} {text}");
                }
                facts.insert(format!("{} = {text}", path.join("/")));
            }
            Event::End(_) => drop(path.pop()),
            Event::Eof => return facts,
            _ => {}
        }
    }
}

#[test]
fn every_set_loads_or_is_refused_as_the_manifest_says() {
    let sets = Set::all();
    assert_eq!(sets.len(), 49);
    let mut wrong = Vec::new();
    for (set, edition) in sets.iter().flat_map(|set| EDITIONS.map(|edition| (set, edition))) {
        let (name, modules) = (&set.0["set"], set.modules());
        let mim = ObjectModel::create(edition, None, &[]).unwrap();
        match (set.create(edition, &modules), set.0["outcome"].as_str()) {
            (Ok(model), "loads") => {
                let (found, expected) =
                    (counts(model.fdd(), mim.fdd()), COUNTS.map(|column| set.0[column].clone()));
                if found != expected {
                    wrong.push(format!("{name} has {found:?}, not {expected:?}"));
                }
            }
            (Err(error), "refused") => {
                println!("{name}: {error}");
                let (file, rest) = error.message.split_once(':').unwrap();
                assert!(modules.iter().any(|module| module.designator == file), "{error}");
                assert!(rest.split_once(": ").unwrap().0.parse::<u32>().is_ok(), "{error}");
            }
            (Ok(_), _) => wrong.push(format!("{name} loads")),
            (Err(error), _) => wrong.push(format!("{name} is refused: {error}")),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn refusals_name_the_manifests_cause() {
    let causes = [
        ("restaurant-2010-fom-and-som", "TimlinessOk"),
        ("restaurant-soup-alone", "HLAobjectRoot.Food has only a name"),
        ("rpr-2.0-and-draft18", "ActiveSonarBeam"),
        ("netn-3-without-rpr", "HLAobjectRoot.BaseEntity has only a name"),
        ("netn-3-switch-clash", "autoProvide is true here, but false"),
        ("broken-xml", ".xml:61: "),
        ("broken-fed", ".fed:6: no keyword follows this parenthesis"),
        ("fed-unknown-order", "NoSuchOrder"),
        ("fed-unknown-space", "NoSuchSpace"),
    ];
    let sets = Set::all();
    for (name, cause) in causes {
        let set = sets.iter().find(|set| set.0["set"] == name).unwrap();
        let error = set.create(set.edition(), &set.modules()).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn the_order_of_modules_changes_no_count() {
    for set in Set::loading().filter(|set| set.0["modules"].contains(',')) {
        let mut modules = set.modules();
        modules.reverse();
        let mim = ObjectModel::create(set.edition(), None, &[]).unwrap();
        let expected = COUNTS.map(|column| set.0[column].clone());
        assert_eq!(counts(set.load(&modules).fdd(), mim.fdd()), expected, "{}", set.0["set"]);
    }
}

#[test]
fn every_set_loads_again_from_its_own_xml() {
    for set in Set::loading() {
        let model = set.load(&set.modules());
        for edition in EDITIONS {
            let xml = model.fdd_xml(edition);
            let written = Module { designator: set.0["set"].clone(), content: xml.clone().into_bytes() };
            let again = ObjectModel::create(set.edition(), None, &[written]).unwrap();
            let (before, after) = (facts(&xml), facts(&again.fdd_xml(edition)));
            let changed: Vec<_> = before.symmetric_difference(&after).take(5).collect();
            assert!(changed.is_empty(), "{} as {edition:?}: {changed:#?}", set.0["set"]);
            let none = Fdd::default();
            assert_eq!(counts(again.fdd(), &none), counts(model.fdd(), &none), "{}", set.0["set"]);
        }
    }
}

#[test]
fn the_built_in_mims_have_the_standards_facts() {
    for (edition, path) in
        EDITIONS.into_iter().zip(["ieee-2010/HLAstandardMIM.xml", "ieee-2025/HLAstandardMIM-2025.xml"])
    {
        let model = ObjectModel::create(edition, None, &[]).unwrap();
        let (ours, standard) = (facts(&model.mim_xml()), facts(&text(path)));
        assert!(standard.len() > 1000);
        let differences: Vec<_> = ours.symmetric_difference(&standard).collect();
        assert!(differences.is_empty(), "{path}: {differences:#?}");
        let as_users = ObjectModel::create(edition, Some(&module(path)), &[]).unwrap();
        assert_eq!(as_users.fdd(), model.fdd());
    }
}
