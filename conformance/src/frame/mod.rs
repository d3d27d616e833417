//! What scenarios are written with. A scenario fails by panicking, so `assert!` works as in any test.

mod argument;
mod callbacks;
mod federate;
mod names;
mod older;
mod scenario;
mod services;
mod stage;

pub use ::partita::*;
pub use Callback::*;
pub use ErrorKind::*;
pub use argument::{Argument, NO_VALUES, module, pair, set};
pub use federate::Federate;
pub use names::{Handle, UNKNOWN};
pub use scenario::{Basis, Need, Scenario, Skipped, skip};
pub use services::{Services, request};
pub use stage::{Reached, Stage};

pub use crate::protocol::{Element, Exception, Outcome, Request};
pub use crate::{eventually, next, partita, standard};
