//! The services and callbacks of each edition, with their exceptions, and what a run left unreached.

use std::sync::LazyLock;

use partita::Edition::{Ieee2010, Ieee2025};
use partita::{Edition, ErrorKind, for_each_call, for_each_callback};

use crate::frame::Reached;

pub const EDITIONS: [Edition; 2] = [Ieee2010, Ieee2025];

/// The exceptions that no mistake of a caller's gives on the RTI that the suite sets up, with the reasons.
/// An empty service stands for all.
pub const BEYOND_A_CALLER: &[(&str, ErrorKind, &str)] = &[
    ("", ErrorKind::Unauthorized, "needs a server with an authorizer"),
    (
        "JoinFederationExecution",
        ErrorKind::CouldNotCreateLogicalTimeFactory,
        "needs a server with a time library",
    ),
    ("Connect", ErrorKind::InvalidCredentials, "needs a server with an authorizer"),
];

/// A service or a callback.
pub struct Entry {
    pub name: &'static str,
    /// The first sentence of its description, such as `Connect (4.2)`.
    pub title: &'static str,
    /// The only edition that has it.
    pub only: Option<Edition>,
    pub exceptions: Vec<(ErrorKind, Option<Edition>)>,
}

macro_rules! titles {
    ($($(#[doc = $doc:literal])+ $first:ident $($variant:ident $method:ident)? { $($fields:tt)* } $(-> $returned:ty)?;)*) => {
        &[$(([$(stringify!($variant),)? stringify!($first)][0], concat!($($doc),+))),*]
    };
}

const CALLS: &[(&str, &str)] = for_each_call!(titles);
const AMBASSADOR: &[(&str, &str)] = &[
    ("Connect", "Connect (4.2)"),
    ("Disconnect", "Disconnect (4.3)"),
    ("EvokeCallback", "Evoke Callback (10.41)"),
    ("EvokeMultipleCallbacks", "Evoke Multiple Callbacks (10.42)"),
    ("EnableCallbacks", "Enable Callbacks (10.43)"),
    ("DisableCallbacks", "Disable Callbacks (10.44)"),
];

pub static SERVICES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let rows = include_str!("../services.txt").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| {
        let mut words = row.split(' ').map(split_edition);
        let (name, only) = words.next().expect("a row names a service");
        let described = CALLS.iter().chain(AMBASSADOR).find(|(other, _)| *other == name);
        let exceptions = words.map(|(word, only)| (exception(word), only)).collect();
        Entry { name, title: title(described.expect("the service exists").1), only, exceptions }
    })
    .collect()
});

pub static CALLBACKS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let callbacks: &[(&str, &str)] = for_each_callback!(titles);
    let entry = |&(name, description)| {
        let title = title(description);
        Entry { name, title, only: title.ends_with("(HLA 4)").then_some(Ieee2025), exceptions: Vec::new() }
    };
    callbacks.iter().map(entry).collect()
});

fn title(description: &str) -> &str {
    description.split_inclusive(')').next().unwrap_or_default().trim()
}

fn split_edition(word: &str) -> (&str, Option<Edition>) {
    match word.split_once('@') {
        Some((name, "1.3")) => (name, Some(Edition::Hla13)),
        Some((name, year)) => (name, Some(if year == "2010" { Ieee2010 } else { Ieee2025 })),
        None => (word, None),
    }
}

fn exception(word: &str) -> ErrorKind {
    match word {
        "C" => ErrorKind::NotConnected,
        "M" => ErrorKind::FederateNotExecutionMember,
        "S" => ErrorKind::SaveInProgress,
        "R" => ErrorKind::RestoreInProgress,
        name => name.parse().unwrap_or_else(|_| panic!("{name} is no exception")),
    }
}

impl Entry {
    pub fn is_in(&self, edition: Edition) -> bool {
        self.only.is_none_or(|only| only == edition)
    }

    pub fn raises(&self, kind: ErrorKind, edition: Edition) -> bool {
        self.is_in(edition)
            && [None, Some(edition)].iter().any(|&only| self.exceptions.contains(&(kind, only)))
    }

    pub fn is_beyond_a_caller(&self, kind: ErrorKind) -> bool {
        BEYOND_A_CALLER.iter().any(|&(service, other, _)| other == kind && ["", self.name].contains(&service))
    }
}

/// The services, callbacks and exceptions of an edition that none of these reached.
pub fn unreached(edition: Edition, reached: &[&Reached]) -> Vec<String> {
    let mut missing = Vec::new();
    for service in SERVICES.iter().filter(|service| service.is_in(edition)) {
        if !reached.iter().any(|reached| reached.services.contains(service.name)) {
            missing.push(service.name.into());
        }
        for &(kind, _) in &service.exceptions {
            let pair = (service.name, kind.name(edition).to_owned());
            if service.raises(kind, edition)
                && !service.is_beyond_a_caller(kind)
                && !reached.iter().any(|reached| reached.exceptions.contains(&pair))
            {
                missing.push(format!("{} raising {}", pair.0, pair.1));
            }
        }
    }
    for callback in CALLBACKS.iter().filter(|callback| callback.is_in(edition)) {
        if !reached.iter().any(|reached| reached.callbacks.contains(callback.name)) {
            missing.push(format!("the callback {}", callback.name));
        }
    }
    missing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_service_has_a_row() {
        for (name, _) in CALLS.iter().chain(AMBASSADOR) {
            assert!(SERVICES.iter().any(|service| service.name == *name), "services.txt lacks {name}");
        }
    }

    #[test]
    fn what_was_reached_is_not_missing() {
        let mut reached = Reached::default();
        let wanted =
            ["Retract", "CreateFederationExecution raising CouldNotOpenFDD", "the callback FederationSaved"];
        let missing = unreached(Ieee2010, &[&reached]);
        assert!(wanted.iter().all(|&item| missing.contains(&item.into())));
        assert!(!missing.iter().any(|item| item.contains("Directed")));

        reached.services.insert("Retract");
        reached.exceptions.insert(("CreateFederationExecution", "CouldNotOpenFDD".into()));
        reached.callbacks.insert("FederationSaved");
        assert_eq!(unreached(Ieee2010, &[&reached]).len(), missing.len() - wanted.len());
    }
}
