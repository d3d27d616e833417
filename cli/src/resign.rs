//! `partita resign`.

use std::io::{self, Write};

use anyhow::Result;
use partita::ResignAction;

use crate::target::{Target, plain};
use crate::terminal::printable;

pub const EXAMPLES: &str = "\
Examples:
  partita resign Airfield radar                   as if its process had ended
  partita resign Airfield radar --objects divest  leave its objects for others to take over";

#[derive(clap::Args)]
pub struct Arguments {
    /// The federation execution
    federation: String,

    /// The federate's name, as `partita status` shows it
    federate: String,

    /// What becomes of its object instances [default: what its automatic resign directive says]
    #[arg(long, value_name = "FATE")]
    objects: Option<Fate>,

    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Fate {
    /// Delete those that it may delete, and divest the rest
    Delete,
    /// Divest every attribute
    Divest,
}

pub fn run(Arguments { federation, federate, objects, target }: Arguments) -> Result<()> {
    let (mut inspector, federation) = target.inspect_one(Some(&federation))?;
    let action = objects.map(|fate| match fate {
        Fate::Delete => ResignAction::CancelThenDeleteThenDivest,
        Fate::Divest => ResignAction::UnconditionallyDivestAttributes,
    });
    inspector.resign(&federation, &federate, action).map_err(plain)?;
    Ok(writeln!(io::stdout(), "Resigned {} from {}.", printable(federate), printable(federation))?)
}
