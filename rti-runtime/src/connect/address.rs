//! Reads a settings string, ours or another vendor's, into an address.

use std::fmt;
use std::net::Ipv6Addr;

/// The port of `partita serve`, and of an address that names none.
pub const DEFAULT_PORT: u16 = 8989;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Local,
    InProcess,
    /// TCP and nothing else.
    Tcp(Endpoint),
    Tls(Endpoint),
    /// The server there, by the best link.
    Server(Endpoint),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint {
    pub host: String,
    pub port: u16,
}

impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Endpoint { host, port } = self;
        if host.contains(':') {
            write!(formatter, "[{host}]:{port}")
        } else {
            write!(formatter, "{host}:{port}")
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Address::Local => formatter.write_str("local"),
            Address::InProcess => formatter.write_str("inproc"),
            Address::Tcp(endpoint) => write!(formatter, "tcp://{endpoint}"),
            Address::Tls(endpoint) => write!(formatter, "tls://{endpoint}"),
            Address::Server(endpoint) => endpoint.fmt(formatter),
        }
    }
}

/// The address that `settings` names, if it names one. Settings about anything else are ignored.
pub(crate) fn parse(settings: &str) -> Result<Option<Address>, String> {
    // Configuration files often hand over a line break as a backslash and an `n`.
    let settings = settings.replace("\\n", "\n");
    let lines =
        settings.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', ';']));
    let lines: Vec<&str> = lines.collect();
    let (mut host, mut port) = (None, None);
    if lines.first().is_some_and(|line| line.starts_with('(')) {
        let code: Vec<&str> = lines.iter().filter_map(|line| line.split(';').next()).collect();
        let code = code.join(" ");
        for expression in code.split(['(', ')']) {
            match expression.split_whitespace().collect::<Vec<_>>()[..] {
                [_, "RTI_tcpForwarderAddr", value] => host = Some(unquote(value)),
                [_, "RTI_tcpPort", value] => port = Some(unquote(value)),
                _ => {}
            }
        }
    } else {
        for (index, entry) in lines.iter().flat_map(|line| line.split([',', ';'])).enumerate() {
            // An address may stand first. The query of a URL is not a setting.
            let key = entry.split('=').next().unwrap_or(entry);
            if index == 0 && (key == entry || key.contains("://")) {
                host = Some(unquote(entry));
                continue;
            }
            let joined = entry.split('=').map(str::trim).collect::<Vec<_>>().join("=");
            for (key, value) in joined.split_whitespace().filter_map(|pair| pair.split_once('=')) {
                match key.to_ascii_lowercase().as_str() {
                    "crchost" | "crcaddress" => host = Some(unquote(value)),
                    "crcport" => port = Some(unquote(value)),
                    _ => {}
                }
            }
        }
    }
    match (host.filter(|host| !host.is_empty()), port.filter(|port| !port.is_empty())) {
        (None, None) => Ok(None),
        (host, port) => address(host.as_deref().unwrap_or_default(), port.as_deref()).map(Some),
    }
}

fn unquote(value: &str) -> String {
    value.trim().trim_matches(['"', '\'', '\\']).to_owned()
}

fn address(text: &str, port: Option<&str>) -> Result<Address, String> {
    let Some((scheme, rest)) = text.split_once("://") else {
        return Ok(match text {
            "local" => Address::Local,
            "inproc" => Address::InProcess,
            _ => Address::Server(endpoint(text, port)?),
        });
    };
    let authority = rest.split(['/', '?']).next().unwrap_or(rest);
    Ok(match scheme.to_ascii_lowercase().as_str() {
        "thread" | "inproc" => Address::InProcess,
        "local" => Address::Local,
        "rti" => Address::Server(endpoint(authority, port)?),
        "tcp" => Address::Tcp(endpoint(authority, port)?),
        "tls" => Address::Tls(endpoint(authority, port)?),
        _ => {
            return Err(format!(
                "the scheme {scheme:?} is unknown; use local, inproc, tcp://host:port, tls://host:port or host:port"
            ));
        }
    })
}

/// A port in `text` beats `other_port`, which came from a setting of its own.
fn endpoint(text: &str, other_port: Option<&str>) -> Result<Endpoint, String> {
    let is_ipv6 = |host: &str| host.split('%').next().is_some_and(|host| host.parse::<Ipv6Addr>().is_ok());
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if !is_ipv6(text) && !text.ends_with(']') => (host, Some(port)),
        _ => (text, other_port),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    if !is_ipv6(host) && !host.chars().all(|letter| letter.is_alphanumeric() || "-._".contains(letter)) {
        return Err(format!("{host:?} is not a host name or an IP address"));
    }
    let port = match port {
        None => DEFAULT_PORT,
        Some(port) => match port.parse() {
            Ok(0) | Err(_) => return Err(format!("{port:?} is not a port from 1 to 65535")),
            Ok(port) => port,
        },
    };
    Ok(Endpoint { host: if host.is_empty() { "localhost" } else { host }.to_owned(), port })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_vendor_is_understood() {
        let cases = [
            ("local", "local"),
            (" inproc\n", "inproc"),
            ("thread://", "inproc"),
            ("tcp://sim:1", "tcp://sim:1"),
            ("TCP://sim", "tcp://sim:8989"),
            ("tls://[::1]:2/", "tls://[::1]:2"),
            ("rti://", "localhost:8989"),
            ("rti://10.0.0.1:14321?timeout=5", "10.0.0.1:14321"),
            ("sim.example", "sim.example:8989"),
            (":4000", "localhost:4000"),
            ("::1", "[::1]:8989"),
            ("[fe80::1%eth0]", "[fe80::1%eth0]:8989"),
            ("sim:4000,other=a,b", "sim:4000"),
            ("crcHost=sim\ncrcPort=4000", "sim:4000"),
            ("crcHost = localhost\n crcPort = 8989", "localhost:8989"),
            ("crcPort=4000\r\ncrcHost=sim\r\n", "sim:4000"),
            (r"crcHost=sim\ncrcPort=4000", "sim:4000"),
            ("crcHost=sim crcPort=4000", "sim:4000"),
            ("crcHost=sim; crcPort=4000", "sim:4000"),
            ("crcPort=4000", "localhost:4000"),
            ("crcHost=sim:4000", "sim:4000"),
            ("# crcHost=old\nLRC.name=a b\ncrcAddress=sim:4000", "sim:4000"),
            ("crcAddress=tcp://sim:4000", "tcp://sim:4000"),
            (r#"(setqb RTI_tcpPort 4000) (setqb RTI_tcpForwarderAddr "sim")"#, "sim:4000"),
            ("(setqb RTI_tcpForwarderAddr 'sim') (setqb RTI_distributedForwarderPort 5000)", "sim:8989"),
            (";; old\n(setqb RTI_tcpPort 4000) ;; (setqb RTI_tcpPort 1)", "localhost:4000"),
        ];
        for (settings, expected) in cases {
            assert_eq!(parse(settings).unwrap().unwrap().to_string(), expected, "{settings:?}");
        }
    }

    #[test]
    fn settings_about_other_things_name_no_address() {
        for settings in ["", " \n", "crcHost=", "LRC.threads=4", "(setqb RTI_useRtiExec 1)"] {
            assert_eq!(parse(settings), Ok(None), "{settings:?}");
        }
    }

    #[test]
    fn errors_name_the_faulty_part() {
        let cases = [
            ("sim:http", "\"http\""),
            ("crcHost=sim\ncrcPort=70000", "\"70000\""),
            ("tcp://sim:0", "\"0\""),
            ("pipe://socket", "\"pipe\""),
            ("two words", "\"two words\""),
            ("[::1", "\"[:\""),
        ];
        for (settings, part) in cases {
            assert!(parse(settings).unwrap_err().contains(part), "{settings:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1516), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn an_address_reads_back_as_it_prints(settings in "(tcp://|crcHost=|\\()?[a1é:=;,%\\[\\] \n]{0,8}") {
            if let Ok(Some(address)) = parse(&settings) {
                prop_assert_eq!(parse(&address.to_string()), Ok(Some(address)));
            }
        }
    }
}
