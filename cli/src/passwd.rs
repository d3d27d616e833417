//! `partita passwd`.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use partita::Credentials;
use tempfile::NamedTempFile;

use crate::security::password_file::Passwords;

pub const EXAMPLES: &str = "\
The password is asked for at a terminal, and is otherwise the first line of standard input.

Examples:
  partita passwd passwords.json operators                      add an entry, or change its password
  partita passwd passwords.json visitors --federation Harbour  one for a single federation
  partita passwd passwords.json visitors --delete
  partita passwd passwords.json                                list the entries";

#[derive(clap::Args)]
pub struct Arguments {
    /// The password file, which is made if need be
    file: PathBuf,

    /// The entry to add or change. Without one, the entries are listed
    name: Option<String>,

    /// Allow only this federation execution; may be repeated [default: as before, or any]
    #[arg(long, value_name = "NAME", requires = "name")]
    federation: Vec<String>,

    /// Allow joining only with this federate type; may be repeated [default: as before, or any]
    #[arg(long, value_name = "TYPE", requires = "name")]
    federate_type: Vec<String>,

    /// Drop the limits that the entry had
    #[arg(long, requires = "name")]
    clear_limits: bool,

    /// Remove the entry
    #[arg(long, requires = "name", conflicts_with_all = ["federation", "federate_type", "clear_limits"])]
    delete: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { file, name, federation, federate_type, clear_limits, delete } = arguments;
    let Some(name) = name else { return list(&file).with_context(|| format!("cannot read {file:?}")) };
    let password = (!delete).then(ask_password).transpose().context("cannot read the password")?;
    let change = |passwords: &mut Passwords| {
        let Some(password) = &password else {
            return passwords.0.remove(&name).map(drop).with_context(|| format!("it has no entry {name:?}"));
        };
        if let Some(other) = passwords.find(password)?.filter(|other| *other != name) {
            bail!("{other:?} has that password already, and a password is all that tells entries apart");
        }
        let hash = passwords.hash(password)?;
        let entry = passwords.0.entry(name.clone()).or_default();
        entry.hash = hash;
        for (limit, new) in [(&mut entry.federations, federation), (&mut entry.federate_types, federate_type)]
        {
            if clear_limits || !new.is_empty() {
                *limit = new;
            }
        }
        Ok(())
    };
    update(&file, change).with_context(|| format!("cannot change {file:?}"))
}

fn ask_password() -> Result<String> {
    let credentials = if io::stdin().is_terminal() {
        let typed = rpassword::prompt_password("Password: ")?;
        ensure!(typed == rpassword::prompt_password("Again: ")?, "the two differ");
        Credentials::read_password(typed.as_bytes())?
    } else {
        Credentials::read_password(io::stdin())?
    };
    credentials.to_password().context("it is not text")
}

fn list(file: &Path) -> Result<()> {
    let show = |limit: &[String]| if limit.is_empty() { "any".to_owned() } else { format!("{limit:?}") };
    for (name, entry) in Passwords::parse(&fs::read(file)?)?.0 {
        let (federations, types) = (show(&entry.federations), show(&entry.federate_types));
        writeln!(io::stdout(), "{name:?}: federations {federations}, federate types {types}")?;
    }
    Ok(())
}

/// Replaces the file in one step, with one that only its owner can read.
fn update(file: &Path, change: impl FnOnce(&mut Passwords) -> Result<()>) -> Result<()> {
    let file = file.canonicalize().or_else(|_| path::absolute(file))?;
    let directory = file.parent().context("it is not a file")?;
    // The file itself is replaced, so two programs that change it at once meet at its directory.
    let lock = File::open(directory)?;
    lock.lock()?;
    let mut passwords = match fs::read(&file) {
        Ok(bytes) if bytes.is_empty() => Passwords::default(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Passwords::default(),
        bytes => Passwords::parse(&bytes?)?,
    };
    change(&mut passwords)?;

    let mut new = NamedTempFile::new_in(directory)?;
    if let Ok(old) = fs::metadata(&file) {
        // Run by root, it must leave the file to the server's user.
        fchown(&new, Some(old.uid()), None)?;
    }
    writeln!(new, "{}", serde_json::to_string_pretty(&passwords)?)?;
    new.as_file().sync_all()?;
    new.persist(&file)?;
    Ok(lock.sync_all()?)
}
