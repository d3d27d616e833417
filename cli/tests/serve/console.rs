//! The console's port: who is admitted, and what `/metrics` and `/healthz` say.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::stage::*;
use crate::support::*;

pub const HTTP: [&str; 2] = ["--http", "127.0.0.1:0"];

/// The `host:port` that a banner names.
pub fn console_in(banner: &str) -> &str {
    banner.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap()
}

/// The status and the body.
fn exchange(mut stream: impl Read + Write, request: &str) -> (u16, String) {
    let mut response = Vec::new();
    stream.write_all(request.as_bytes()).unwrap();
    // TLS counts an end without its own farewell as an error.
    _ = stream.read_to_end(&mut response);
    let response = String::from_utf8(response).unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn get(console: &str, path: &str, headers: &[&str]) -> (u16, String) {
    let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
    let host = if headers.contains("Host:") { String::new() } else { format!("Host: {console}\r\n") };
    exchange(
        TcpStream::connect(console).unwrap(),
        &format!("GET {path} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n"),
    )
}

fn api(console: &str, path: &str) -> Value {
    serde_json::from_str(&get(console, &format!("/api/{path}"), &[]).1).unwrap()
}

#[test]
fn metrics_count_traffic_and_keep_names_as_text() {
    let stage = Stage::with(&HTTP);
    let console = console_in(&stage.banner);
    let (radar, display) = (stage.join("ra\"d\\ar\n\r").regulating(0.5), stage.join("display").constrained());
    let bogey = radar.aircraft("bogey");
    (0..3).for_each(|_| radar.update(bogey, "Callsign", &ascii("B1")));
    display.time_advance_request(2.0).unwrap();
    assert_eq!(get(console, "/healthz", &[]), (200, "ok\n".to_owned()));
    let expected = [
        "partita_federations 1",
        r#"partita_objects{federation="Airspace"} 1"#,
        "# TYPE partita_federate_updates_sent_total counter",
        r#"partita_federate_updates_sent_total{federation="Airspace",federate="ra\"d\\ar\n\\u{d}"} 3"#,
        r#"partita_federate_lookahead{federation="Airspace",federate="ra\"d\\ar\n\\u{d}"} 0.5"#,
        r#"partita_federate_holds_back_seconds{federation="Airspace",federate="display"} 0"#,
    ];
    await_condition(|| {
        let (_, metrics) = get(console, "/metrics", &[]);
        assert!(
            metrics.lines().all(|line| line.starts_with("# ") || line.starts_with("partita_")),
            "{metrics}"
        );
        expected.iter().all(|line| metrics.lines().any(|it| it == *line))
    });
}

#[test]
fn other_sites_and_bad_requests_are_refused() {
    let stage = Stage::with(&[&HTTP[..], &["--http-host", "sim.example"]].concat());
    let console = console_in(&stage.banner);
    let own_origin = format!("Origin: http://{console}");
    for path in ["/", "/metrics", "/healthz", "/api/federations"] {
        for header in [
            "Host: evil.example",
            "Origin: http://evil.example",
            "Origin: null",
            "Origin: http://127.0.0.1:1",
        ] {
            assert_eq!(get(console, path, &[header]).0, 403, "{path} {header}");
        }
        for header in ["Host: localhost:1", "Host: sim.example", &own_origin] {
            assert_eq!(get(console, path, &[header]).0, 200, "{path} {header}");
        }
    }
    assert_eq!(
        ["/", "/metrics"].map(|path| get(console, path, &["Sec-Fetch-Site: cross-site"]).0),
        [200, 403]
    );
    let paths = ["/../Cargo.toml", "/api/status", "/api/status?federation=Sea", "/api/request-values"];
    assert_eq!(paths.map(|path| get(console, path, &[]).0), [404, 400, 404, 405]);
    assert_eq!(exchange(TcpStream::connect(console).unwrap(), "\x01\x02 junk\r\n\r\n").0, 400);
}

#[test]
fn a_password_opens_only_what_it_may_join() {
    let place = Place::new();
    let file = |name: &str| place.path().join(name);
    fs::write(file("secret"), "sésame\n").unwrap();
    let mut passwd =
        place.partita(&["passwd", file("passwords").to_str().unwrap(), "crew", "--federation", FEDERATION]);
    assert!(passwd.stdin(fs::File::open(file("secret")).unwrap()).output().unwrap().status.success());
    let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(file("cert"), issued.cert.pem()).unwrap();
    fs::write(file("key"), issued.signing_key.serialize_pem()).unwrap();
    let options = ["--passwords", "passwords", "--tls-cert", "cert", "--tls-key", "key"];
    let stage = Stage::at(place, &[&HTTP[..], &options].concat());
    let console = console_in(&stage.banner);
    let basic = |password: &str| {
        format!("Authorization: Basic {}", BASE64_STANDARD.encode(format!("any:{password}")))
    };
    let mut federate = stage.place.federate();
    federate.join("local", "resident");

    assert_eq!(["/", "/metrics", "/healthz"].map(|path| get(console, path, &[]).0), [401, 401, 200]);
    assert_eq!(get(console, "/metrics", &[&basic("wrong")]).0, 401);
    assert!(get(console, "/metrics", &[&basic("sésame")]).1.contains("\npartita_federations 0\n"));
    assert_eq!(get(console, "/api/objects?federation=execution", &[&basic("sésame")]).0, 403);

    let mut roots = rustls::RootCertStore::empty();
    roots.add(issued.cert.der().clone()).unwrap();
    let builder = rustls::ClientConfig::builder_with_provider(partita::server::crypto_provider());
    let tls = builder
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let tls = rustls::ClientConnection::new(Arc::new(tls), "localhost".try_into().unwrap()).unwrap();
    let request = format!("GET / HTTP/1.0\r\nHost: localhost\r\n{}\r\n\r\n", basic("sésame"));
    assert_eq!(
        exchange(rustls::StreamOwned::new(tls, TcpStream::connect(console).unwrap()), &request).0,
        200
    );

    let tool = |arguments: &[&str], password: &str| {
        let mut command = stage.place.partita(arguments);
        complaint(
            command.args(["--address", &stage.address]).env("PARTITA_PASSWORD", password).output().unwrap(),
        )
    };
    assert!(tool(&["status"], "wrong").contains("the server refused"));
    assert!(tool(&["resign", "execution", "resident"], "sésame").contains("not authorized"));
}

#[test]
fn the_console_outlives_the_default_server_but_needs_any_other() {
    let place = Place::new();
    let (_console, banner) = start(&mut place.partita(&[&["console"], &HTTP[..]].concat()));
    let console = console_in(&banner);
    assert_eq!(api(console, "federations")["federations"], Value::Null);
    assert_eq!(get(console, "/", &["Host: evil.example"]).0, 403);

    let stage = Stage::at(place, &[]);
    let radar = stage.join("radar");
    let bogey = radar.aircraft("bogey");
    await_condition(|| api(console, "objects?federation=Airspace")["matching"] == 1);
    radar.update(bogey, "Callsign", &ascii("B1"));
    radar.update(bogey, "Position", &[1, 2, 3]);
    await_condition(|| api(console, "objects?federation=Airspace")["rows"][0]["updates"] == 2);
    let values = &api(console, "objects?federation=Airspace&text=BOG")["rows"][0]["values"];
    assert_eq!(values[1], json!(["Callsign", "\"B1\""]));
    assert!(values[0][1].as_str().unwrap().ends_with(") 0x010203"), "{values}");

    // Something of ours that is no server: it hangs up on whoever connects.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("tcp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().count());
    let output =
        stage.place.partita(&[&["console", "--address", &address], &HTTP[..]].concat()).output().unwrap();
    assert!(complaint(output).starts_with(&format!("partita: cannot connect to {address}")));
}
