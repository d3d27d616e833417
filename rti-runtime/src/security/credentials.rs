//! What a federate shows at connect.

use std::fs::File;
use std::io::{self, Read};
use std::net::IpAddr;
use std::{env, fmt};

const NONE: &str = "HLAnoCredentials";
const PASSWORD: &str = "HLAplainTextPassword";
/// With their type's name. They must fit in a greeting.
const MAX_BYTES: usize = 32 << 10;

/// HLA 4's credentials.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    /// The type, such as `HLAplainTextPassword`.
    pub kind: String,
    pub data: Vec<u8>,
}

/// Leaves out the secret.
impl fmt::Debug for Credentials {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Credentials").field("kind", &self.kind).finish_non_exhaustive()
    }
}

impl Credentials {
    /// `HLAnoCredentials`.
    pub fn none() -> Self {
        Credentials { kind: NONE.to_owned(), data: Vec::new() }
    }

    pub fn is_none(&self) -> bool {
        self.kind == NONE
    }

    /// `HLAplainTextPassword`, whose data is an `HLAunicodeString`.
    pub fn password(password: &str) -> Self {
        let count = password.encode_utf16().count() as u32;
        let data = count.to_be_bytes().into_iter().chain(password.encode_utf16().flat_map(u16::to_be_bytes));
        Credentials { kind: PASSWORD.to_owned(), data: data.collect() }
    }

    /// The password, if this is a well-formed `HLAplainTextPassword`.
    pub fn to_password(&self) -> Option<String> {
        let (count, text) = self.data.split_first_chunk().filter(|_| self.kind == PASSWORD)?;
        let (units, []) = text.as_chunks() else { return None };
        let units: Vec<u16> = units.iter().copied().map(u16::from_be_bytes).collect();
        String::from_utf16(&units).ok().filter(|_| units.len() == u32::from_be_bytes(*count) as usize)
    }

    /// What may be sent to that address without TLS.
    pub(crate) fn in_clear_to(&self, address: IpAddr) -> Self {
        if address.to_canonical().is_loopback() { self.clone() } else { Self::none() }
    }

    pub(crate) fn check_size(&self) -> Result<(), super::Denial> {
        if self.kind.len() + self.data.len() > MAX_BYTES {
            let reason = format!("the credentials are over the limit of {MAX_BYTES} bytes");
            return Err(super::Denial::InvalidCredentials(reason));
        }
        Ok(())
    }

    /// For a federate that gives none: the password in `PARTITA_PASSWORD`, or in `PARTITA_PASSWORD_FILE`.
    pub(crate) fn from_environment() -> io::Result<Self> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        match (setting("PARTITA_PASSWORD"), setting("PARTITA_PASSWORD_FILE")) {
            (None, None) => Ok(Self::none()),
            (Some(password), None) => password
                .to_str()
                .map(Self::password)
                .ok_or_else(|| io::Error::other("PARTITA_PASSWORD is not UTF-8")),
            (None, Some(path)) => File::open(&path).and_then(Self::read_password).map_err(|error| {
                io::Error::other(format!("cannot use PARTITA_PASSWORD_FILE {path:?}: {error}"))
            }),
            (Some(_), Some(_)) => {
                Err(io::Error::other("PARTITA_PASSWORD and PARTITA_PASSWORD_FILE are both set"))
            }
        }
    }

    /// Takes the first line, without its line break, as a password.
    pub fn read_password(source: impl Read) -> io::Result<Self> {
        let mut lines = io::BufRead::lines(io::BufReader::new(source.take(MAX_BYTES as u64)));
        let line = lines.next().transpose()?.filter(|line| !line.is_empty());
        let credentials = Self::password(&line.ok_or_else(|| io::Error::other("the password is empty"))?);
        credentials.check_size().map_err(io::Error::other)?;
        Ok(credentials)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_a_unicode_string_that_is_never_shown() {
        assert_eq!(Credentials::password("pw").data, [0, 0, 0, 2, 0, b'p', 0, b'w']);
        assert_eq!(Credentials::password("é😀").to_password().unwrap(), "é😀");
        assert_eq!(
            format!("{:?}", Credentials::password("pw")),
            r#"Credentials { kind: "HLAplainTextPassword", .. }"#
        );
        for data in [&[][..], &[0, 0, 0, 2, 0, b'p'], &[0, 0, 0, 0, 0], &[0, 0, 0, 1, 0xd8, 0]] {
            assert_eq!(Credentials { kind: PASSWORD.into(), data: data.into() }.to_password(), None);
        }
    }

    #[test]
    fn a_password_goes_in_clear_only_to_loopback() {
        let is_sent =
            |address: &str| !Credentials::password("pw").in_clear_to(address.parse().unwrap()).is_none();
        assert_eq!(["127.0.0.1", "::1", "::ffff:127.0.0.2"].map(is_sent), [true; 3]);
        assert_eq!(["192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1"].map(is_sent), [false; 3]);
    }

    #[test]
    fn a_password_is_read_from_the_first_line() {
        assert_eq!(Credentials::read_password(&b" a b \r\nc"[..]).unwrap(), Credentials::password(" a b "));
        assert!(Credentials::read_password(&b"\n"[..]).is_err());
        assert!(Credentials::read_password(io::repeat(b'a')).is_err());
    }
}
