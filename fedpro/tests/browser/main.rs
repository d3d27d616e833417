//! The example web page, in headless Chromium. `cargo xtask check-browser` runs it.

mod chromium;

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc;
use std::{fs, thread};

use chromium::{Browser, PATIENCE};
use partita::server::{Server, ServerOptions};
use partita::{Ambassador, Callback, CallbackModel, Edition, read_modules};
use partita_fedpro::{Gateway, Options};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/web");

#[test]
fn the_page_chats_with_a_native_federate_and_only_from_an_allowed_origin() {
    let (allowed, foreign) = (serve_page(), serve_page());
    let server = Server::bind(ServerOptions::default()).unwrap().spawn().unwrap();
    let options = Options { allowed_origins: vec![allowed.parse().unwrap()], ..Options::default() };
    let gateway = Gateway::open(&["127.0.0.1:0".parse().unwrap()], options, server.handle()).unwrap();
    let join = format!(
        "const form = document.forms.join; form.server.value = 'ws://{}'; form.federate.value = 'web';
         form.requestSubmit(); await changed(document.getElementById('status'))",
        gateway.addresses()[0]
    );
    let mut browser = Browser::start();

    browser.visit(&foreign);
    assert!(browser.run(&join).contains(&format!("--allow-origin {foreign}")));
    browser.visit(&allowed);
    assert_eq!(browser.run(&join), "Joined as web.");

    let (heard, remarks) = mpsc::channel();
    let listen = move |_: &Ambassador, callback: &Callback| {
        match callback {
            Callback::ReceiveInteraction { values, .. } => {
                heard.send(values.iter().next().map(|it| it.1.to_vec()))
            }
            Callback::TurnInteractionsOff { .. } => heard.send(None),
            _ => Ok(()),
        }
        .unwrap();
        Ok(())
    };
    let rti = Ambassador::new(Edition::Ieee2025);
    rti.connect(listen, CallbackModel::Immediate, server.handle()).unwrap();
    let modules = read_modules([format!("{PAGE}/Chat.xml")]).unwrap();
    rti.join_federation_execution(Some("native".into()), "test", "Chat", &modules).unwrap();
    let remark = rti.get_interaction_class_handle("Remark").unwrap();
    let text = rti.get_parameter_handle(remark, "Text").unwrap();
    rti.publish_interaction_class(remark).unwrap();
    rti.subscribe_interaction_class(remark, true).unwrap();
    rti.set_switch(partita::Switch::InteractionRelevanceAdvisory, true).unwrap();

    let say =
        "document.forms.say.text.value = 'hé 🎻'; document.forms.say.requestSubmit(); await changed(remarks)";
    assert_eq!(browser.run(say), "web: hé 🎻");
    assert_eq!(remarks.recv_timeout(PATIENCE), Ok(Some(unicode_string("hé 🎻"))));

    browser.run("window.answer = changed(remarks); ''");
    rti.send_interaction(remark, &[(text, &unicode_string("<b>hello</b>")[..])], b"", None).unwrap();
    assert_eq!(browser.run("await answer"), "web: hé 🎻native: <b>hello</b>");

    // Leaving the page resigns its federate, which was the only subscriber.
    browser.visit(&foreign);
    assert_eq!(remarks.recv_timeout(PATIENCE), Ok(None));
}

fn unicode_string(text: &str) -> Vec<u8> {
    let count = text.encode_utf16().count() as u32;
    count.to_be_bytes().into_iter().chain(text.encode_utf16().flat_map(u16::to_be_bytes)).collect()
}

/// Serves the page's files from an origin of their own, and returns that.
fn serve_page() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let answer = |mut stream: TcpStream| {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let name = Path::new(request.first()?.split(' ').nth(1)?).file_name()?.to_str()?;
        let body = fs::read_to_string(Path::new(PAGE).join(name)).ok()?;
        let kind = if name.ends_with(".js") { "javascript" } else { "html" };
        write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/{kind}\r\n\r\n{body}").ok()
    };
    thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| _ = thread::spawn(move || answer(stream)))
    });
    origin
}
