//! Who may see the console. Each HTTP connection has an inspector of its own, so the server applies
//! its one rule of admission, and a password's limits, to each browser.

use std::io;
use std::net::{IpAddr, TcpStream};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use partita::inspection::Inspector;
use partita::{Configuration, Credentials, Error, ErrorKind};
use tracing::warn;

use super::http::{Request, Response};
use super::{Console, Source};

/// After this long a password is checked again, so that withdrawing it reaches a page that stays open.
const ADMISSION_LIFETIME: Duration = Duration::from_secs(30);

pub struct Visitor<'a> {
    pub console: &'a Console,
    peer: IpAddr,
    /// The address at which it reached the console.
    here: IpAddr,
    is_private: bool,
    /// `None` if it is refused whatever it shows.
    configuration: Option<Configuration>,
    admitted: Option<(Inspector, Option<Credentials>, Instant)>,
}

impl<'a> Visitor<'a> {
    pub fn new(console: &'a Console, socket: &TcpStream, is_tls: bool) -> io::Result<Self> {
        let (peer, here) =
            (socket.peer_addr()?.ip().to_canonical(), socket.local_addr()?.ip().to_canonical());
        let configuration = match &console.source {
            Source::Own { server, .. } => {
                let caller = server.identify(socket)?;
                let server = Some((server.clone(), if is_tls { caller.over_tls() } else { caller }));
                Some(Configuration { server, ..Configuration::default() })
            }
            Source::Other(_) => partita::server::is_this_user(socket).then(|| console.source.configuration()),
        };
        Ok(Self {
            console,
            peer,
            here,
            is_private: is_tls || peer.is_loopback(),
            configuration,
            admitted: None,
        })
    }

    /// Keeps other sites out, which could otherwise use this user's own browser: directly, or through
    /// a name of theirs that they point at this host.
    pub fn check_site(&self, request: &Request) -> Result<(), Response> {
        let host = request.header("Host").unwrap_or_default();
        if !is_ours(host, self.here, &self.console.hosts) {
            return Err(self.refuse(format!(
                "{host:?} is not a name of this console; partita serve --http-host adds one"
            )));
        }
        let is_same =
            |origin: &str| origin.split_once("://").is_some_and(|(_, it)| it.eq_ignore_ascii_case(host));
        if let Some(origin) = request.header("Origin").filter(|origin| !is_same(origin)) {
            return Err(self.refuse(format!("a page of {origin:?} may not use this console")));
        }
        // Images and the like come with no origin. A link may lead to the page itself.
        if matches!(request.header("Sec-Fetch-Site"), Some("cross-site" | "same-site")) && request.path != "/"
        {
            return Err(self.refuse("a page of another site may not use this console"));
        }
        Ok(())
    }

    /// Whether only the authorizer could admit it.
    pub fn needs_password(&self) -> bool {
        let server = self.configuration.as_ref().and_then(|it| it.server.as_ref());
        server.is_some_and(|(server, _)| server.has_authorizer())
    }

    /// Admits it, and connects if need be. `None` while the default server is not running.
    pub fn admit(&mut self, request: &Request) -> Result<Option<&mut Inspector>, Response> {
        let Some(configuration) = &self.configuration else {
            return Err(self.refuse("this console admits only its own user on its own host"));
        };
        let credentials =
            request.header("Authorization").filter(|_| self.needs_password()).and_then(password);
        let is_current = |(inspector, shown, since): &(Inspector, Option<Credentials>, Instant)| {
            inspector.is_connected()
                && *shown == credentials
                && (shown.is_none() || since.elapsed() < ADMISSION_LIFETIME)
        };
        if !self.admitted.as_ref().is_some_and(is_current) {
            self.admitted = match Inspector::connect(Configuration {
                credentials: credentials.clone(),
                ..configuration.clone()
            }) {
                Ok(inspector) => Some((inspector, credentials, Instant::now())),
                Err(error) if error.kind() == ErrorKind::NotConnected => None,
                Err(error) => return Err(self.turn_away(&error, credentials.is_some())),
            };
        }
        Ok(self.admitted.as_mut().map(|(inspector, ..)| inspector))
    }

    /// The files of the page are for anyone who is admitted, even while another server is out of reach.
    pub fn admit_to_page(&mut self, request: &Request) -> Result<(), Response> {
        match (&self.console.source, &self.configuration) {
            (Source::Other(_), Some(_)) => Ok(()),
            _ => self.admit(request).map(drop),
        }
    }

    fn turn_away(&self, error: &Error, has_password: bool) -> Response {
        let Source::Own { takes_passwords_in_clear, .. } = self.console.source else {
            return Response::failure(Response::UNAVAILABLE, error.message());
        };
        // A challenge has the browser send a password, so it is made only where that is safe.
        let may_ask = self.is_private || takes_passwords_in_clear;
        if !(may_ask && matches!(error.kind(), ErrorKind::Unauthorized | ErrorKind::InvalidCredentials)) {
            return self.refuse(error.message());
        }
        if has_password {
            self.log(error.message());
        }
        Response::failure(Response::UNAUTHORIZED, error.message())
    }

    fn refuse(&self, reason: impl AsRef<str>) -> Response {
        self.log(reason.as_ref());
        Response::failure(Response::FORBIDDEN, reason.as_ref())
    }

    fn log(&self, reason: &str) {
        warn!(host = self.peer.to_string(), reason, "refused a visitor of the console");
    }
}

/// The user name is ignored, as passwords have none.
fn password(authorization: &str) -> Option<Credentials> {
    let (_, encoded) =
        authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Basic"))?;
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded.trim()).ok()?).ok()?;
    Some(Credentials::password(pair.split_once(':')?.1))
}

/// Any port will do, since a tunnel or a container may stand between.
fn is_ours(host: &str, here: IpAddr, names: &[String]) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let name = name.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(name);
    let is_named =
        names.iter().map(String::as_str).chain(["localhost"]).any(|it| it.eq_ignore_ascii_case(name));
    is_named || name.parse::<IpAddr>().is_ok_and(|it| it.is_loopback() || it.to_canonical() == here)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_consoles_own_names_pass() {
        let is_ours = |host| super::is_ours(host, [192, 0, 2, 1].into(), &["sim.example".to_owned()]);
        for host in [
            "localhost",
            "LOCALHOST:1",
            "127.0.0.1:8990",
            "[::1]",
            "[::1]:80",
            "192.0.2.1:80",
            "sim.example:443",
        ] {
            assert!(is_ours(host), "{host}");
        }
        for host in
            ["", "evil.example", "localhost.evil.example:80", "192.0.2.2", "localhost:80@evil.example"]
        {
            assert!(!is_ours(host), "{host}");
        }
    }
}
