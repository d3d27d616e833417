//! An execution's whole object model: its modules, merged.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::error::{Fault, Place};
use super::link::link;
use super::merge::{data_types, merge};
use super::tables::{Member, Table, Tables, Tree};
use super::write::{Identity, write};
use super::{
    AttributeHandle, DataType, Edition, Fdd, ModelError, ModelErrorKind, Module, ParameterHandle, limits,
    read,
};

/// The designator of the standard MIM.
pub const STANDARD_MIM: &str = "HLAstandardMIM";

/// What the executive holds. It never changes: adding modules gives a new one, and a clone is cheap.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ObjectModel {
    /// Of the data types, it has only those of the standard MIMs.
    tables: Arc<Tables>,
    /// Federates need none, so they are read when somebody asks.
    #[serde(skip)]
    data_types: Arc<OnceLock<Table<Arc<DataType>>>>,
    fdd: Arc<Fdd>,
    /// In the order of merging. A user's MIM is first.
    sources: Vec<Arc<Source>>,
    has_user_mim: bool,
    has_hla4_module: bool,
    /// The standard MIMs that are merged in; the creator's is first.
    standard_mims: Vec<Edition>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Source {
    designator: String,
    text: String,
    hash: u64,
}

impl ObjectModel {
    /// The model of a new execution. The creator's `edition` picks the standard MIM, which a user's `mim` extends.
    pub fn create(edition: Edition, mim: Option<&Module>, modules: &[Module]) -> Result<Self, ModelError> {
        let standard = Self::standard(edition);
        match mim {
            Some(mim) => {
                let base = Self { has_user_mim: true, ..standard.clone() };
                base.extended(std::slice::from_ref(mim)).map_err(of_mim)?.extended(modules)
            }
            None => standard.extended(modules),
        }
    }

    /// This model with all of `modules`. Handles and slots stay as they are, and if the modules add
    /// nothing to the FDD, [`Self::fdd`] is the same `Arc`.
    pub fn extended(&self, modules: &[Module]) -> Result<Self, ModelError> {
        if let Some(module) = modules.get(limits::MODULES) {
            return Err(too_large(module, format!("one call takes at most {} modules", limits::MODULES)));
        }
        let mut model = self.clone();
        for module in modules {
            model.add(module)?;
        }
        if model.sources.len() > self.sources.len() {
            model.link().map_err(|fault| model.explain(fault))?;
        }
        Ok(model)
    }

    /// This model with what `edition`'s standard MIM has and it lacks, for a federate of that edition.
    /// `None` if there is nothing to add, or the MIM is the user's.
    pub fn with_mim_of(&self, edition: Edition) -> Option<Self> {
        if self.has_user_mim || self.standard_mims.contains(&edition) {
            return None;
        }
        let mut model = self.clone();
        // The standard MIM yields in every conflict, so this fails only for a model at its limits.
        model.add_standard_mim(edition).ok()?;
        (!Arc::ptr_eq(&model.fdd, &self.fdd)).then_some(model)
    }

    pub fn fdd(&self) -> &Arc<Fdd> {
        &self.fdd
    }

    /// Whether no module says if the producing federate is conveyed.
    pub fn leaves_producer_open(&self) -> bool {
        let mut settings = super::switches::SWITCHES.iter().zip(&self.tables.switches);
        settings.all(|(switch, setting)| switch.tag != "conveyProducingFederate" || setting.get().is_none())
    }

    /// Whether any module could have set the switches that HLA 4 added.
    pub fn has_hla4_module(&self) -> bool {
        self.has_hla4_module
    }

    /// The edition whose MIM the creator got.
    pub fn edition(&self) -> Edition {
        self.standard_mims.first().copied().unwrap_or(Edition::Ieee2010)
    }

    pub fn mim_designator(&self) -> &str {
        self.user_mim().map_or(STANDARD_MIM, |mim| &mim.designator)
    }

    /// The user's MIM as it was given, or the creator's standard one.
    pub fn mim_xml(&self) -> String {
        self.mim_xml_for(self.edition())
    }

    /// The user's MIM as it was given, or the standard one of that edition.
    pub fn mim_xml_for(&self, edition: Edition) -> String {
        if let Some(mim) = self.user_mim() {
            return mim.text.clone();
        }
        let standard = Self::standard(edition.xml());
        write(
            &standard.tables,
            &standard.tables.data_types,
            &standard.fdd,
            edition.xml(),
            Identity::StandardMim,
        )
    }

    /// The merged model as one module: in the 2025 format for that edition, else in the 2010 format.
    pub fn fdd_xml(&self, edition: Edition) -> String {
        write(&self.tables, self.all_data_types(), &self.fdd, edition.xml(), Identity::Merged)
    }

    /// Each FOM module's designator and text, in the order of merging. Of identical ones, only the first.
    pub fn modules(&self) -> impl Iterator<Item = (&str, &str)> {
        let modules = self.sources.iter().skip(usize::from(self.has_user_mim));
        modules.map(|source| (source.designator.as_str(), source.text.as_str()))
    }

    /// As [`Self::create`], for modules that may rest on others: what they refer to need not be defined.
    pub(super) fn check_parts(modules: &[Module]) -> Result<(), ModelError> {
        let mut model = Self::standard(Edition::Ieee2010).clone();
        modules.iter().try_for_each(|module| model.add(module))
    }

    /// The place among [`Self::modules`] of the one with this content.
    pub(crate) fn index_of(&self, module: &Module) -> Option<usize> {
        let decoded = read::decode(&module.content);
        self.modules().position(|(_, text)| text == decoded.trim_start_matches('\u{feff}'))
    }

    /// What the standard MIMs that are merged in define by themselves.
    pub(crate) fn standard_fdds(&self) -> impl ExactSizeIterator<Item = &'static Fdd> {
        self.standard_mims.iter().map(|&edition| &*Self::standard(edition).fdd)
    }

    pub fn data_type(&self, name: &str) -> Option<&DataType> {
        self.all_data_types().get(name).map(Arc::as_ref)
    }

    pub fn data_types(&self) -> impl Iterator<Item = (&str, &DataType)> {
        self.all_data_types().iter().map(|(name, data_type)| (name.as_ref(), data_type.as_ref()))
    }

    /// The name of the attribute's data type, if a module gives one.
    pub fn attribute_data_type(&self, attribute: AttributeHandle) -> Option<&str> {
        member(&self.tables.objects, attribute.0)?.data_type()
    }

    /// The name of the parameter's data type, if a module gives one.
    pub fn parameter_data_type(&self, parameter: ParameterHandle) -> Option<&str> {
        member(&self.tables.interactions, parameter.0)?.data_type()
    }

    fn all_data_types(&self) -> &Table<Arc<DataType>> {
        self.data_types.get_or_init(|| {
            let mut types = Table::default();
            let mut mims = self.standard_mims.iter().map(|&edition| read::mim::standard(edition));
            let sources = (0..).zip(&self.sources);
            let modules =
                sources.map(|(index, source)| read::parse(&source.text, index, read::Prose::Skipped));
            // Each was read without a fault when it was added. Another edition's MIM yields to the modules.
            for document in mims.next().into_iter().chain(modules).chain(mims).flatten() {
                data_types::merge(&mut types, document.root(), document.edition);
            }
            types
        })
    }

    /// An edition's standard MIM alone.
    pub(crate) fn standard(edition: Edition) -> &'static Self {
        fn load(edition: Edition) -> ObjectModel {
            let mut model = ObjectModel {
                tables: Arc::default(),
                data_types: Arc::default(),
                fdd: Arc::default(),
                sources: Vec::new(),
                has_user_mim: false,
                has_hla4_module: false,
                standard_mims: Vec::new(),
            };
            model.add_standard_mim(edition).expect("the built-in MIM is a valid model");
            model
        }
        static MODELS: [OnceLock<ObjectModel>; 4] = [const { OnceLock::new() }; _];
        MODELS[edition as usize].get_or_init(|| load(edition))
    }

    fn user_mim(&self) -> Option<&Source> {
        self.sources.first().filter(|_| self.has_user_mim).map(Arc::as_ref)
    }

    fn add_standard_mim(&mut self, edition: Edition) -> Result<(), Fault> {
        self.standard_mims.push(edition);
        merge(Arc::make_mut(&mut self.tables), &read::mim::standard(edition)?)?;
        self.link()
    }

    fn add(&mut self, module: &Module) -> Result<(), ModelError> {
        if module.content.len() > limits::MODULE_BYTES {
            return Err(too_large(module, format!("a file has at most {} MiB", limits::MODULE_BYTES >> 20)));
        }
        let decoded = read::decode(&module.content);
        // A converter such as iconv puts its own byte-order mark before the file's.
        let text = decoded.trim_start_matches('\u{feff}');
        let hash = FxBuildHasher.hash_one(text);
        if self.sources.iter().any(|source| source.hash == hash && source.text == text) {
            return Ok(());
        }
        if self.modules().count() == limits::MODULES {
            return Err(too_large(module, format!("an execution has at most {} modules", limits::MODULES)));
        }
        if self.sources.iter().map(|source| source.text.len()).sum::<usize>() + text.len()
            > limits::MODEL_BYTES
        {
            let limit = limits::MODEL_BYTES >> 20;
            return Err(too_large(module, format!("an execution's modules have at most {limit} MiB")));
        }
        let index = self.sources.len() as u32;
        let source = Arc::new(Source { designator: module.designator.clone(), text: text.into(), hash });
        self.sources.push(source.clone());
        read::parse(&source.text, index, read::Prose::SkippedWithDataTypes)
            .inspect(|document| self.has_hla4_module |= document.edition == Edition::Ieee2025)
            .and_then(|document| merge(Arc::make_mut(&mut self.tables), &document))
            .map_err(|fault| self.explain(fault))
    }

    fn link(&mut self) -> Result<(), Fault> {
        self.data_types = Arc::default();
        let fdd = link(Arc::make_mut(&mut self.tables), &self.fdd)?;
        if fdd != *self.fdd {
            self.fdd = Arc::new(fdd);
        }
        Ok(())
    }

    fn explain(&self, fault: Fault) -> ModelError {
        let mut message = format!("{}: {}", self.locate(fault.place), fault.cause);
        if let Some(earlier) = fault.earlier {
            message = format!("{message} in {}", self.locate(earlier));
        }
        ModelError { kind: fault.kind, message }
    }

    fn locate(&self, place: Place) -> String {
        let Some(source) = self.sources.get(place.source as usize) else { return STANDARD_MIM.into() };
        let line = 1 + read::line_starts(&source.text).take_while(|&at| at <= place.offset as usize).count();
        format!("{}:{line}", source.designator)
    }
}

fn member(tree: &Tree, handle: u32) -> Option<&Member> {
    tree.members.get((handle as usize).wrapping_sub(1))
}

fn too_large(module: &Module, limit: String) -> ModelError {
    let message = format!("{}: past a limit: {limit}", module.designator);
    ModelError { kind: ModelErrorKind::ErrorReadingFom, message }
}

fn of_mim(error: ModelError) -> ModelError {
    let kind = match error.kind {
        ModelErrorKind::ErrorReadingFom => ModelErrorKind::ErrorReadingMim,
        _ => ModelErrorKind::InvalidMim,
    };
    ModelError { kind, ..error }
}
