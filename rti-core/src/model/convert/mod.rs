//! Rewriting files in the 2010 or the 2025 format. Unlike the current FDD, the result keeps the files'
//! descriptions and notes, and leaves the MIM out.
//!
//! Each file becomes a tree of [`Node`]s in one dialect (`unify`), the trees become one (`combine`), and that is
//! fitted to the format (`fit`). Whether modules may be merged is for [`ObjectModel`] to say.

mod combine;
mod fit;
mod node;
mod unify;

use std::collections::BTreeSet;

use self::node::Node;
use super::merge::merge;
use super::read::{self, Prose};
use super::tables::Tables;
use super::{Edition, ModelError, Module, ObjectModel};

pub struct Conversion {
    pub xml: String,
    /// What the format has no place for, as phrases.
    pub left_out: BTreeSet<&'static str>,
}

/// The modules as one, in the 2025 format for that edition and otherwise in the 2010 format. They may refer to
/// modules that are not among them.
pub fn convert(modules: &[Module], edition: Edition) -> Result<Conversion, ModelError> {
    ObjectModel::check_parts(modules)?;
    let (mut trees, mut left_out) = (Vec::new(), BTreeSet::new());
    let mut mim = Tables::default();
    let merged = read::mim::standard(edition.xml()).and_then(|standard| merge(&mut mim, &standard));
    merged.expect("the built-in MIM is a valid model");
    let mut seen = BTreeSet::new();
    for module in modules.iter().filter(|module| seen.insert(&module.content)) {
        let text = read::decode(&module.content);
        let document = read::parse(text.trim_start_matches('\u{feff}'), 0, Prose::Kept).map_err(|fault| {
            ModelError { kind: fault.kind, message: format!("{}: {}", module.designator, fault.cause) }
        })?;
        if document.edition == Edition::Hla13 && document.root().rows("dimensions", "dimension").count() > 0 {
            left_out.insert("routing spaces, whose dimensions are now named SPACE.DIMENSION");
        }
        trees.push(unify::unify(&document, &module.designator, &mim));
    }
    let mut model = combine::combine(trees);
    fit::fit(&mut model, edition.xml(), &mut left_out);
    Ok(Conversion { xml: model.to_xml(edition.xml()), left_out })
}

/// The newest format among the modules that can be read, and at least 2010.
pub fn newest_format<'a>(modules: impl IntoIterator<Item = &'a Module>) -> Edition {
    let format = |module: &Module| {
        let text = read::decode(&module.content);
        Some(read::parse(text.trim_start_matches('\u{feff}'), 0, Prose::Skipped).ok()?.edition)
    };
    modules.into_iter().filter_map(format).fold(Edition::Ieee2010, Edition::max)
}
