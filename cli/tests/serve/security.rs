//! `partita passwd`, and a server that has passwords and a certificate.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use partita::*;
use partita_fedpro::client::Client;
use partita_fedpro::frame::Kind;
use partita_fedpro::schema::{self, Connect, Context, Response};
use rustix::process::Signal;

use crate::support::*;

const SECRET: &str = "sésame ouvre-toi";

impl Place {
    fn file(&self, name: &str) -> String {
        self.path().join(name).to_str().unwrap().to_owned()
    }

    /// What it printed on success, or else its complaint.
    fn passwd(&self, arguments: &[&str], input: &str) -> Result<String, String> {
        let mut typed = tempfile::NamedTempFile::new().unwrap();
        writeln!(typed, "{input}").unwrap();
        let mut command = self.partita(&["passwd", &self.file("passwords")]);
        let output = command.args(arguments).stdin(typed.reopen().unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }
}

/// A server whose one password is [`SECRET`], with a certificate for `localhost`.
struct Site {
    server: Process,
    place: Place,
    port: String,
    fedpro: String,
}

impl Site {
    fn new(limits: &[&str]) -> Site {
        let place = Place::new();
        place.passwd(&[&["crew"], limits].concat(), SECRET).unwrap();
        let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        fs::write(place.file("cert"), issued.cert.pem()).unwrap();
        fs::write(place.file("key"), issued.signing_key.serialize_pem()).unwrap();
        let mut command = place.partita(&["serve", "--listen", "127.0.0.1:0", "--fedpro", "127.0.0.1:0"]);
        command.args([
            "--passwords",
            "passwords",
            "--tls-cert",
            "cert",
            "--tls-key",
            "key",
            "--log",
            "debug",
        ]);
        let (server, banner) =
            start(command.current_dir(place.path()).stderr(File::create(place.file("log")).unwrap()));
        let port = banner.split_whitespace().find_map(|word| word.strip_prefix("tcp://127.0.0.1:")).unwrap();
        Site { server, port: port.into(), fedpro: banner.rsplit(' ').next().unwrap().into(), place }
    }

    fn connect(&self, scheme: &str, credentials: Credentials) -> Result<Ambassador> {
        let address =
            if scheme == "local" { scheme.into() } else { format!("{scheme}://localhost:{}", self.port) };
        let (credentials, trust_roots) = (Some(credentials), Some(self.place.file("cert").into()));
        let rti = Ambassador::new(Edition::Ieee2025);
        let configuration = Configuration { credentials, trust_roots, ..address.into() };
        rti.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Evoked, configuration)?;
        Ok(rti)
    }

    fn refusal(&self, password: &str) -> Option<ErrorKind> {
        kind(self.connect("tls", Credentials::password(password)))
    }

    fn log(&self) -> String {
        fs::read_to_string(self.place.file("log")).unwrap()
    }
}

fn kind<T>(outcome: Result<T>) -> Option<ErrorKind> {
    outcome.err().map(|error| error.kind())
}

fn create(federation: &str) -> Call<'_> {
    let modules = vec![Module { designator: "model".into(), content: MODEL.into() }].into();
    Call::CreateFederationExecution {
        federation: federation.into(),
        modules,
        mim: None,
        time_implementation: "".into(),
    }
}

fn join<'a>(federation: &'a str, federate_type: &'a str) -> Call<'a> {
    let (federation, federate_type) = (federation.into(), federate_type.into());
    Call::JoinFederationExecution { name: None, federate_type, federation, modules: vec![].into() }
}

#[test]
fn passwd_keeps_a_private_file_of_hashes() {
    let place = Place::new();
    place.passwd(&["a", "--federation", "F", "--federate-type", "T"], SECRET).unwrap();
    place.passwd(&["b"], "another").unwrap();
    let content = fs::read_to_string(place.file("passwords")).unwrap();
    assert!(content.contains("$argon2id$") && !content.contains("ouvre") && !content.contains("another"));
    assert_eq!(fs::metadata(place.file("passwords")).unwrap().permissions().mode() & 0o777, 0o600);

    assert!(place.passwd(&["c"], SECRET).unwrap_err().contains("has that password already"));
    assert!(place.passwd(&["c"], "").unwrap_err().contains("empty"));
    assert!(place.passwd(&["c", "--delete"], "").unwrap_err().contains("no entry"));
    assert_eq!(fs::read_to_string(place.file("passwords")).unwrap(), content);

    place.passwd(&["b", "--delete"], "").unwrap();
    place.passwd(&["a"], "new").unwrap();
    assert_eq!(place.passwd(&[], "").unwrap(), "\"a\": federations [\"F\"], federate types [\"T\"]\n");
    place.passwd(&["a", "--clear-limits"], "new").unwrap();
    assert_eq!(place.passwd(&[], "").unwrap(), "\"a\": federations any, federate types any\n");
}

#[test]
fn a_file_of_another_kind_is_neither_used_nor_quoted_nor_replaced() {
    let place = Place::new();
    let file = place.file("passwords");
    fs::write(&file, "31415926").unwrap();
    assert!(!place.passwd(&["a"], SECRET).unwrap_err().contains("31415926"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "31415926");
    for options in
        [&["--passwords", &file][..], &["--tls-cert", &file, "--tls-key", &file], &["--authorizer", &file]]
    {
        let mut command = place.partita(&["serve", "--listen", "127.0.0.1:0"]);
        let output = command.args(options).stdout(Stdio::null()).output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && complaint.contains(&file) && !complaint.contains("31415926"));
    }
}

#[test]
fn every_port_needs_the_password_and_none_is_logged() {
    let site = Site::new(&[]);
    let malformed = Credentials { data: vec![1], ..Credentials::password("") };
    let foreign = Credentials { kind: "Ticket".into(), data: vec![] };
    for scheme in ["tls", "tcp", "rti"] {
        let refusal = |credentials: &Credentials| kind(site.connect(scheme, credentials.clone()));
        assert_eq!(refusal(&Credentials::none()), Some(ErrorKind::Unauthorized));
        assert_eq!(refusal(&Credentials::password("barley")), Some(ErrorKind::Unauthorized));
        for invalid in [&malformed, &foreign, &Credentials::password(&"x".repeat(70_000))] {
            assert_eq!(refusal(invalid), Some(ErrorKind::InvalidCredentials));
        }
        assert_eq!(refusal(&Credentials::password(SECRET)), None);
    }
    site.place.federate().join("local", "owner");
    let log = site.log();
    assert!(
        log.contains("the password is wrong") && !log.contains("ouvre") && !log.contains("barley"),
        "{log}"
    );
}

#[test]
fn an_entry_is_held_to_its_limits() {
    let site = Site::new(&["--federation", "ours", "--federate-type", "viewer"]);
    site.place.federate().join("local", "owner");
    for scheme in ["tls", "rti"] {
        let rti = site.connect(scheme, Credentials::password(SECRET)).unwrap();
        let destroy = Call::DestroyFederationExecution { federation: "execution".into() };
        rti.call(&create("ours")).unwrap();
        for call in [create("theirs"), destroy, join("execution", "viewer"), join("ours", "pilot")] {
            assert_eq!(kind(rti.call(&call)), Some(ErrorKind::Unauthorized), "{call:?}");
        }
        rti.call(&join("ours", "viewer")).unwrap();
        rti.resign_federation_execution(ResignAction::NoAction).unwrap();
        rti.destroy_federation_execution("ours").unwrap();
    }
    assert!(site.log().contains(r#"refused to let a federate create or destroy "theirs""#));
}

#[test]
fn a_change_to_the_file_counts_at_once() {
    let site = Site::new(&[]);
    let earlier = site.connect("tls", Credentials::password(SECRET)).unwrap();
    site.place.passwd(&["crew"], "new").unwrap();
    assert_eq!([SECRET, "new"].map(|password| site.refusal(password)), [Some(ErrorKind::Unauthorized), None]);
    assert_eq!(kind(earlier.call(&create("F"))), Some(ErrorKind::Unauthorized));
    fs::remove_file(site.place.file("passwords")).unwrap();
    assert_eq!(site.refusal("new"), Some(ErrorKind::ConnectionFailed));
}

#[test]
fn an_older_federate_takes_everything_from_its_environment() {
    let mut site = Site::new(&[]);
    let (address, roots) = (format!("tls://localhost:{}", site.port), site.place.file("cert"));
    let federate = |password| {
        site.place.federate_with(&[("PARTITA_ADDRESS", &address), ("PARTITA_TLS_CA", &roots), password])
    };
    let secret = site.place.file("secret");
    assert!(federate(("PARTITA_PASSWORD_FILE", &secret)).ask("connect").contains("PARTITA_PASSWORD_FILE"));
    let answer = federate(("PARTITA_PASSWORD", "barley")).ask("connect");
    assert!(answer.starts_with("ConnectionFailed") && answer.ends_with("the password is wrong"), "{answer}");
    assert!(federate(("PARTITA_PASSWORD", SECRET)).ask("connect").ends_with("over TLS"));

    fs::write(&secret, format!("{SECRET}\n")).unwrap();
    let mut guest = federate(("PARTITA_PASSWORD_FILE", &secret));
    guest.ask("misbehave");
    let threads = guest.ask("threads");
    assert!(guest.ask("connect").ends_with("over TLS"));
    guest.ask("disconnect");
    await_condition(|| guest.ask("threads") == threads);

    // SIGPIPE would end it here.
    guest.join("", "guest");
    assert_eq!(guest.ask("flood"), "flooding");
    site.server.signal(Signal::KILL);
    site.server.wait();
    assert!(guest.answer().starts_with("NotConnected"));
    guest.ask("disconnect");
    await_condition(|| guest.ask("threads") == threads);
}

#[test]
fn a_server_that_starts_by_itself_inherits_no_password() {
    let place = Place::new();
    let mut federate = place.federate_with(&[("PARTITA_PASSWORD", SECRET)]);
    federate.join("local", "first");
    let environment = fs::read_to_string(format!("/proc/{}/environ", place.local_server())).unwrap();
    assert!(environment.contains("PARTITA_RUNTIME_DIR") && !environment.contains(SECRET));
}

#[test]
fn the_federate_protocol_has_the_same_authorizer() {
    let site = Site::new(&["--federation", "ours"]);
    let mut client = Client::open(TcpStream::connect(&site.fedpro).unwrap()).unwrap();
    let mut exception = |write: &dyn Fn(&mut Vec<u8>)| {
        client.post(Kind::Call, write);
        client.flush().unwrap();
        let (frame, context) = (client.receive().unwrap(), Context::for_client("HLAfloat64Time"));
        match Response::read(&frame.payload[4..], &context).unwrap() {
            Response::Failed(exception) => exception.name.to_string(),
            _ => String::new(),
        }
    };
    let foreign = Credentials { kind: "Ticket".into(), data: vec![] };
    for (Credentials { kind, data }, expected) in [
        (Credentials::none(), "Unauthorized"),
        (Credentials::password("barley"), "Unauthorized"),
        (foreign, "InvalidCredentials"),
        (Credentials::password(SECRET), ""),
    ] {
        let credentials = Some(schema::Credentials { kind: kind.into(), data: data.into() });
        let connect = Connect { configuration: None, credentials };
        assert_eq!(exception(&|out| connect.write(out)), expected);
    }
    for (call, expected) in
        [(create("theirs"), "Unauthorized"), (create("ours"), ""), (join("ours", "T"), "")]
    {
        assert_eq!(exception(&|out| assert!(schema::write_call(&call, out))), expected);
    }
    let log = site.log();
    assert!(
        log.contains("the password is wrong") && !log.contains("ouvre") && !log.contains("barley"),
        "{log}"
    );
}
