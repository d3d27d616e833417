//! Which time type a federation execution gets. A creator of an edition before 2010 may not know.

use crate::protocol::*;

pub(super) struct TimeChoice {
    /// The creator's own name for a class that was mapped to a standard type. Older joiners find it by that.
    class: Option<String>,
    /// The first federate to join may still choose.
    is_open: bool,
}

impl TimeChoice {
    /// `named` is the service's argument, and `preferred` the type of the creator's time class. Also returns the
    /// name of the type.
    pub fn new<'a>(edition: Edition, named: &'a str, preferred: Option<&'a str>) -> (Self, &'a str) {
        let is_standard = [Timeline::INTEGER, Timeline::FLOAT].contains(&named);
        let chosen = preferred.filter(|_| !is_standard).unwrap_or(named);
        let class = (!named.is_empty() && named != chosen).then(|| named.to_owned());
        (Self { class, is_open: edition < Edition::Ieee2010 && chosen.is_empty() }, chosen)
    }

    /// The type that a joiner's preference gives the federation, if it still counts.
    pub fn offer<'a>(&self, preferred: Option<&'a str>) -> Option<&'a str> {
        preferred.filter(|_| self.is_open)
    }

    /// Notes that a federate has joined, and returns the name by which it knows the type, if that is another.
    pub fn join(&mut self, edition: Edition) -> Option<String> {
        self.is_open = false;
        self.class.clone().filter(|_| edition < Edition::Ieee2010)
    }
}
