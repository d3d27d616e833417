//! What IEEE 1516.1-2025 adds. Clauses are those of that edition.

/// Makes the table `SCENARIOS`, of scenarios that begin with HLA 4.
macro_rules! since_2025 {
    ($($scenario:expr,)*) => {
        pub const SCENARIOS: &[Scenario] = &[$($scenario.since(Edition::Ieee2025)),*];
    };
}

pub mod directed;
pub mod editions;
pub mod models;
pub mod services;
pub mod switches;

use crate::scenarios::shorthand::*;

/// `fom/Fleet.xml`, which needs the test FOM beside it.
fn fleet(stage: &Stage) -> Module {
    stage.file("Fleet.xml", include_str!("../../../fom/Fleet.xml"))
}

/// Writes a 2025 module whose `objectModel` element holds these tables.
fn module_2025(stage: &Stage, name: &str, tables: &str) -> Module {
    let text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <objectModel xmlns=\"http://standards.ieee.org/IEEE1516-2025\">\n\
         <modelIdentification><name>{name}</name><type>FOM</type></modelIdentification>\n\
         {tables}\n</objectModel>\n"
    );
    stage.file(&format!("{name}.xml"), text)
}

/// Creates the federation with one of the switches that are new in HLA 4.
fn create_with_switch(stage: &Stage, switch: &str, enabled: bool) {
    let table = format!("<switches><{switch} isEnabled=\"{enabled}\"/></switches>");
    stage.create([stage.fom(), module_2025(stage, "Switch", &table)], Timeline::INTEGER);
}
