//! Object models, from small files of our own.

mod decoding;
mod formats;
mod merging;
mod refusals;

use partita_core::model::{Edition, ModelError, Module, ObjectModel};

const FED: &str = include_str!("harbour.fed");
const XML_2000: &str = include_str!("harbour-2000.xml");
const XML_2010: &str = include_str!("harbour-2010.xml");
const XML_2025: &str = include_str!("harbour-2025.xml");

fn module(designator: &str, content: impl Into<Vec<u8>>) -> Module {
    Module { designator: designator.into(), content: content.into() }
}

/// The modules are named `0`, `1` and so on.
fn create(texts: &[&str]) -> Result<ObjectModel, ModelError> {
    let modules: Vec<_> =
        texts.iter().enumerate().map(|(index, text)| module(&index.to_string(), *text)).collect();
    ObjectModel::create(Edition::Ieee2010, None, &modules)
}

fn xml(year: u32, tables: &str) -> String {
    format!("<objectModel xmlns='http://standards.ieee.org/IEEE1516-{year}'>{tables}</objectModel>")
}

fn objects(year: u32, classes: &str) -> String {
    xml(year, &format!("<objects>{}</objects>", class("HLAobjectRoot", classes)))
}

fn class(name: &str, content: &str) -> String {
    format!("<objectClass><name>{name}</name>{content}</objectClass>")
}

fn attribute(name: &str) -> String {
    format!("<attribute><name>{name}</name></attribute>")
}
