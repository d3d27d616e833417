//! Which web pages may connect. A browser runs as this user, so any page that it shows could otherwise.

use std::net::IpAddr;
use std::str::FromStr;

use tungstenite::http::{HeaderMap, Uri, header};

/// A scheme, host and port, such as `https://sim.example:8443`. `null` is the origin of a local file, and of
/// any site's sandboxed frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "null" {
            return Ok(Self(text.into()));
        }
        let parts = text.to_ascii_lowercase().parse::<Uri>().ok().map(Uri::into_parts);
        let origin = parts.and_then(|parts| {
            let (scheme, authority) = (parts.scheme?, parts.authority?);
            let usual_port = if scheme.as_str() == "https" { ":443" } else { ":80" };
            let host = authority.as_str().strip_suffix(usual_port).unwrap_or(authority.as_str());
            let is_bare = parts.path_and_query.is_none_or(|path| path == "/") && !host.contains(['@', '*']);
            is_bare.then(|| Self(format!("{scheme}://{host}")))
        });
        origin.ok_or_else(|| {
            "an origin is a scheme, a host and perhaps a port, like http://localhost:8000".into()
        })
    }
}

/// The error is the reason for refusing a WebSocket request with these headers.
pub(super) fn check(headers: &HeaderMap, allowed: &[Origin], is_secure: bool) -> Result<(), String> {
    let own = own_origin(headers, is_secure);
    // Programs other than browsers send no origin, or the server's own.
    for claimed in headers.get_all(header::ORIGIN) {
        let origin = claimed.to_str().ok().and_then(|text| text.parse().ok());
        if !origin.is_some_and(|origin| allowed.contains(&origin) || Some(&origin) == own.as_ref()) {
            return Err(format!("pages from {claimed:?} may not connect; `--allow-origin` admits them"));
        }
    }
    Ok(())
}

/// Any site can point a name of its own at this host, so without TLS only an address or `localhost` counts.
fn own_origin(headers: &HeaderMap, is_secure: bool) -> Option<Origin> {
    let scheme = if is_secure { "https" } else { "http" };
    let url = format!("{scheme}://{}", headers.get(header::HOST)?.to_str().ok()?);
    let uri = url.parse::<Uri>().ok()?;
    let host = uri.host()?.trim_matches(['[', ']']);
    (is_secure || host == "localhost" || host.parse::<IpAddr>().is_ok()).then(|| url.parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_own_origin_and_the_allowed_ones_pass() {
        let allowed = ["HTTPS://Sim.example:443/".parse().unwrap()];
        let passes = |host: &str, origin: Option<&str>| {
            let mut headers = HeaderMap::from_iter([(header::HOST, host.parse().unwrap())]);
            headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
            check(&headers, &allowed, false).is_ok()
        };
        assert!(passes("localhost:15164", None));
        assert!(passes("localhost:15164", Some("https://sim.example")));
        assert!(passes("[::1]:15164", Some("http://[::1]:15164")));
        for origin in ["http://localhost:8000", "http://sim.example", "https://sim.example.test", "null", ""]
        {
            assert!(!passes("localhost:15164", Some(origin)), "{origin}");
        }
        assert!(!passes("rebound.example:15164", Some("http://rebound.example:15164")));
    }

    #[test]
    fn what_is_no_origin_is_refused_as_a_setting() {
        for text in
            ["localhost:8000", "*", "http://*.example", "http://a.example/page", "http://me@a.example"]
        {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}
