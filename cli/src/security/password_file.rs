//! The password file, and the standard authorizer, which decides by it.
//!
//! `HLAplainTextPassword` carries no user name, so the password itself finds the entry. The entries of a file
//! therefore share a salt, and one hash is compared with all of them.

use std::collections::{BTreeMap, HashMap, hash_map};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use argon2::password_hash::{PasswordHash, SaltString};
use argon2::{Algorithm, Argon2, Params, PasswordHasher};
use parking_lot::Mutex;
use partita::server::{Authorizer, Denial};
use partita::{Credentials, Operation};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tracing::{debug, error, info};

/// The entries, by name.
#[derive(Default, Serialize, Deserialize)]
pub struct Passwords(pub BTreeMap<String, Entry>);

/// An empty list allows any.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Argon2, as a PHC string.
    pub hash: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub federations: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub federate_types: Vec<String>,
}

impl Passwords {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // The parser's own message may quote the file, which may be the wrong one and hold a password.
        let passwords: Self = serde_json::from_slice(bytes).map_err(|error| {
            anyhow!("line {}, column {} is not as `partita passwd` writes it", error.line(), error.column())
        })?;
        for (name, entry) in &passwords.0 {
            let is_sound = PasswordHash::new(&entry.hash).is_ok_and(|hash| {
                hash.hash.is_some()
                    && Algorithm::try_from(hash.algorithm).and(Params::try_from(&hash)).is_ok()
            });
            ensure!(is_sound, "the entry {name:?} has no Argon2 hash");
        }
        Ok(passwords)
    }

    /// The name of the entry that has this password. It takes one hash for each salt in the file.
    pub fn find(&self, password: &str) -> Result<Option<&str>> {
        let mut computed = HashMap::new();
        for (name, entry) in &self.0 {
            let stored = PasswordHash::new(&entry.hash)?;
            let recipe = entry.hash.rsplit_once('$').map(|(recipe, _)| recipe);
            if let hash_map::Entry::Vacant(vacancy) = computed.entry(recipe) {
                vacancy.insert(hash_like(&stored, password)?.hash);
            }
            // This comparison takes constant time.
            if computed[&recipe] == stored.hash {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Hashes a password for a new entry.
    pub fn hash(&self, password: &str) -> Result<String> {
        if let Some(entry) = self.0.values().next() {
            return Ok(hash_like(&PasswordHash::new(&entry.hash)?, password)?.to_string());
        }
        let mut salt = [0; 16];
        rustix::rand::getrandom(&mut salt, rustix::rand::GetRandomFlags::empty())?;
        Ok(Argon2::default().hash_password(password.as_bytes(), &SaltString::encode_b64(&salt)?)?.to_string())
    }
}

fn hash_like<'a>(model: &PasswordHash<'a>, password: &str) -> Result<PasswordHash<'a>> {
    let (algorithm, salt) = (Some(model.algorithm), model.salt.context("a hash has no salt")?);
    let (password, params) = (password.as_bytes(), Params::try_from(model)?);
    Ok(Argon2::default().hash_password_customized(password, algorithm, model.version, params, salt)?)
}

pub struct StandardAuthorizer {
    path: PathBuf,
    latest: Mutex<Option<Arc<Version>>>,
}

/// The file as it was at one time.
struct Version {
    bytes: Vec<u8>,
    passwords: Passwords,
    /// Quick digests of passwords that were right, with their entries, so that hundreds of federates can start
    /// at once. A wrong password always costs the slow hash.
    proven: Mutex<HashMap<[u8; 32], String>>,
}

impl StandardAuthorizer {
    pub fn open(path: &Path) -> Result<Self> {
        let authorizer = StandardAuthorizer { path: path::absolute(path)?, latest: Mutex::default() };
        authorizer.current().with_context(|| format!("cannot use the password file {path:?}"))?;
        Ok(authorizer)
    }

    /// The file is read for each question, since time stamps are too coarse to show every change.
    fn current(&self) -> Result<Arc<Version>> {
        let mut latest = self.latest.lock();
        let bytes = fs::read(&self.path)?;
        if let Some(version) = latest.as_ref().filter(|version| version.bytes == bytes) {
            return Ok(version.clone());
        }
        let passwords = Passwords::parse(&bytes)?;
        info!(entries = passwords.0.len(), "read the password file");
        Ok(latest.insert(Arc::new(Version { bytes, passwords, proven: Mutex::default() })).clone())
    }

    fn decide(&self, password: &str, operation: &Operation) -> Result<Result<(), String>> {
        let version = self.current()?;
        let Some(name) = version.find(password)? else { return Ok(Err("the password is wrong".to_owned())) };
        debug!(entry = name, "asked to {operation}");
        let entry = &version.passwords.0[&name];
        let within = |allowed: &[String], asked: &String, what| {
            let is_allowed = allowed.is_empty() || allowed.contains(asked);
            is_allowed.then_some(()).ok_or_else(|| format!("the password of {name:?} is not for that {what}"))
        };
        Ok(match operation {
            Operation::Rti => Ok(()),
            Operation::Federation { federation } => within(&entry.federations, federation, "federation"),
            Operation::Federate { federation, federate_type, .. } => within(
                &entry.federations,
                federation,
                "federation",
            )
            .and(within(&entry.federate_types, federate_type, "federate type")),
        })
    }
}

impl Version {
    fn find(&self, password: &str) -> Result<Option<String>> {
        let digest = Sha256::new().chain_update(&self.bytes).chain_update(password).finalize().into();
        if let Some(name) = self.proven.lock().get::<[u8; 32]>(&digest) {
            return Ok(Some(name.clone()));
        }
        let name = self.passwords.find(password)?.map(str::to_owned);
        self.proven.lock().extend(name.clone().map(|name| (digest, name)));
        Ok(name)
    }
}

impl Authorizer for StandardAuthorizer {
    fn authorize(&self, credentials: &Credentials, operation: &Operation) -> Result<(), Denial> {
        if credentials.is_none() {
            let reason = "it needs a password, given to connect or in PARTITA_PASSWORD_FILE";
            return Err(Denial::Unauthorized(reason.to_owned()));
        }
        let invalid =
            || Denial::InvalidCredentials("it takes only a well-formed HLAplainTextPassword".into());
        match self.decide(&credentials.to_password().ok_or_else(invalid)?, operation) {
            Ok(verdict) => verdict.map_err(Denial::Unauthorized),
            Err(cause) => {
                error!("cannot use the password file {:?}: {cause}", self.path);
                Err(Denial::Failed("it cannot read its password file".to_owned()))
            }
        }
    }
}
