//! What a federate gives to connect, and what it is told.

use std::path::PathBuf;

use super::Link;
use super::address::{self, Address};
use crate::server::{Caller, ServerHandle};
use crate::{Credentials, Edition, Result};

/// Where and how to connect. A local settings designator converts into one.
#[derive(Clone, Debug, Default)]
pub struct Configuration {
    /// HLA 4's configuration name. Partita has no named configurations, and ignores it.
    pub name: String,
    /// An address, or any vendor's local settings designator. Empty means `local`.
    pub address: String,
    /// HLA 4's additional settings. They give the address if `address` does not.
    pub additional_settings: String,
    /// Without any, the password that the environment gives, if it does.
    pub credentials: Option<Credentials>,
    /// A PEM file of the certificates to trust at a `tls://` address. `PARTITA_TLS_CA` beats it.
    pub trust_roots: Option<PathBuf>,
    /// Turns the Convey Producing Federate switch of 2010 on where the FOM does not set it.
    pub wants_producer: bool,
    /// Starts no server, and ignores `PARTITA_ADDRESS`.
    pub is_inspector: bool,
    /// Connects to this server of the same process, whatever the addresses say, on behalf of the caller.
    pub server: Option<(ServerHandle, Caller)>,
}

/// What became of a [`Configuration`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigurationResult {
    pub configuration_used: bool,
    pub address_used: bool,
    pub additional_settings: AdditionalSettingsResult,
    /// Names the server and the kind of link.
    pub message: String,
}

/// The numbers are those of the standard's APIs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AdditionalSettingsResult {
    Ignored,
    FailedToParse,
    Applied,
}

impl From<&str> for Configuration {
    fn from(settings: &str) -> Self {
        settings.to_owned().into()
    }
}

impl From<&String> for Configuration {
    fn from(settings: &String) -> Self {
        settings.clone().into()
    }
}

impl From<String> for Configuration {
    fn from(address: String) -> Self {
        Configuration { address, ..Configuration::default() }
    }
}

impl From<ServerHandle> for Configuration {
    fn from(server: ServerHandle) -> Self {
        Configuration {
            server: Some((server, Caller::resident("localhost".to_owned()))),
            ..Configuration::default()
        }
    }
}

/// The address to use, and where it came from.
#[derive(Debug)]
pub(super) struct Choice {
    pub address: Address,
    address_used: bool,
    additional_settings: AdditionalSettingsResult,
}

impl Configuration {
    /// `imposed` beats the federate's own settings, even those that cannot be read.
    pub(super) fn choose(&self, imposed: Option<&str>, edition: Edition) -> Result<Choice> {
        use AdditionalSettingsResult::{Applied, FailedToParse, Ignored};

        let choice = |address, address_used, additional_settings| {
            Ok(Choice { address, address_used, additional_settings })
        };
        match address::parse(imposed.unwrap_or_default()) {
            Ok(Some(address)) => return choice(address, false, Ignored),
            Ok(None) => {}
            Err(cause) => return Err(error!(ConnectionFailed, "cannot use PARTITA_ADDRESS: {cause}")),
        }
        let settings = &self.address;
        match (address::parse(settings), address::parse(&self.additional_settings)) {
            (Ok(Some(address)), _) => choice(address, true, Ignored),
            (Ok(None), Ok(Some(address))) => choice(address, false, Applied),
            (Ok(None), Ok(None)) => choice(Address::Local, false, Ignored),
            (Ok(None), Err(_)) => choice(Address::Local, false, FailedToParse),
            // Only IEEE 1516.1-2010 has an exception for this.
            (Err(cause), _) if edition == Edition::Ieee2010 => {
                Err(error!(InvalidLocalSettingsDesignator, "cannot use {settings:?}: {cause}"))
            }
            (Err(cause), _) => Err(error!(ConnectionFailed, "cannot use {settings:?}: {cause}")),
        }
    }
}

impl Choice {
    pub fn result(&self, link: &Link) -> ConfigurationResult {
        let Choice { address_used, additional_settings, .. } = *self;
        ConfigurationResult { address_used, additional_settings, ..ConfigurationResult::new(link) }
    }
}

impl ConfigurationResult {
    pub(super) fn new(link: &Link) -> Self {
        let means = match link.channel.ring {
            Some(_) => "shared memory",
            None if link.tunnel.is_some() => "TLS",
            None => "TCP",
        };
        ConfigurationResult {
            configuration_used: false,
            address_used: false,
            additional_settings: AdditionalSettingsResult::Ignored,
            message: format!("connected to {} over {means}", link.address),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn the_environment_beats_the_address_which_beats_additional_settings() {
        let choose = |imposed, address: &str, additional: &str| {
            let configuration = Configuration { additional_settings: additional.into(), ..address.into() };
            let choice = configuration.choose(imposed, Edition::Ieee2025).unwrap();
            format!("{} {} {:?}", choice.address, choice.address_used, choice.additional_settings)
        };
        assert_eq!(choose(Some("inproc"), "not an address", "b:2"), "inproc false Ignored");
        assert_eq!(choose(Some(""), "a:1", "b:2"), "a:1 true Ignored");
        assert_eq!(choose(None, "", "crcHost=b"), "b:8989 false Applied");
        assert_eq!(choose(None, "", "crcPort=x"), "local false FailedToParse");
        assert_eq!(choose(None, "", ""), "local false Ignored");
    }

    #[test]
    fn bad_settings_give_the_editions_exception() {
        let kind = |imposed, edition| Configuration::from("a:b").choose(imposed, edition).unwrap_err().kind();
        assert_eq!(kind(None, Edition::Ieee2010), ErrorKind::InvalidLocalSettingsDesignator);
        assert_eq!(kind(None, Edition::Ieee2025), ErrorKind::ConnectionFailed);
        assert_eq!(kind(Some("a:b"), Edition::Ieee2010), ErrorKind::ConnectionFailed);
    }
}
