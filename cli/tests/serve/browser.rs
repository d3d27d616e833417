//! The console's page, in headless Chromium.

#[path = "../../../fedpro/tests/browser/chromium.rs"]
mod chromium;

use chromium::Browser;

use crate::console::{HTTP, console_in};
use crate::stage::*;

const HOSTILE: &str = "<img src=x onerror=alert(1)>";

impl Browser {
    /// Waits until what `selector` finds has all of these in its text.
    fn see(&mut self, selector: &str, texts: &[&str]) {
        let script = format!(
            "window.text = () => [...document.querySelectorAll({selector:?})].map((it) => it.textContent).join('|');
             window.has = () => {texts:?}.every((it) => text().includes(it));
             for (let tries = 0; tries < 2000 && !has(); tries++) await new Promise((go) => setTimeout(go, 30));
             has() ? '' : 'missing from: ' + document.body.textContent"
        );
        assert_eq!(self.run(&script), "", "{selector} {texts:?}");
    }

    fn click(&mut self, selector: &str, text: &str) {
        self.see(selector, &[text]);
        self.run(&format!("[...document.querySelectorAll({selector:?})].find((it) => it.textContent === {text:?}).click(); ''"));
    }

    fn search(&mut self, text: &str) {
        self.run(&format!(
            "window.box = document.querySelector('input'); box.focus(); box.value = {text:?};
             box.dispatchEvent(new Event('input', {{ bubbles: true }})); ''"
        ));
    }
}

#[test]
#[ignore = "it needs Chromium; `cargo xtask check-browser` runs it"]
fn each_view_follows_a_federation_of_100_000_objects() {
    let stage = Stage::with(&HTTP);
    let origin = format!("http://{}", console_in(&stage.banner));
    let mut browser = Browser::start();
    browser.visit(&origin);
    browser
        .run("window.faults = []; onerror = onunhandledrejection = (it) => faults.push(it.reason ?? it); ''");
    browser.see("main", &["no federation execution yet"]);

    let (radar, display) = (stage.join("radar").regulating(0.5), stage.join(HOSTILE).constrained());
    radar.advance(10.0);
    display.subscribe_interaction_class(display.alert(), true).unwrap();
    display.time_advance_request(12.0).unwrap();
    browser.see(".waits", &[HOSTILE, "radar is at 10 with lookahead 0.5"]);
    browser.see(".timeline .blocker .name", &["radar"]);
    browser.see("td .pill", &["Holds back time|Waiting"]);

    let bogey = radar.aircraft(HOSTILE);
    let aircraft = radar.class("Vehicle.Aircraft");
    (1..100_000).for_each(|_| _ = radar.register_object_instance(aircraft, None).unwrap());
    browser.click(".tabs a", "Publish and subscribe");
    browser.see("tbody tr", &["AircraftVehicleradar2 attributesnobody100,000"]);
    browser.see(".gaps", &["subscribes to the interaction Alert, which no other federate publishes"]);

    browser.click(".tabs a", "Objects");
    browser.see(".toolbar", &["100,000 objects", "1 of 2,000"]);
    browser.click(".toolbar a", "Next");
    browser.see(".toolbar", &["2 of 2,000"]);
    // The page stays quick because its size does not depend on the federation's.
    assert_eq!(browser.run("String(document.querySelectorAll('*').length < 1000)"), "true");
    browser.search("<IMG");
    browser.see(".toolbar", &["1 object"]);
    browser.click("td a", HOSTILE);
    browser.click("button", "Request values");
    radar.expect("ProvideAttributeValueUpdate");
    radar.update(bogey, "Position", &[1.5, -2.0].map(f64::to_be_bytes).concat());
    radar.update(bogey, "Callsign", &ascii(HOSTILE));
    browser.see("pre", &["{East: 1.5, North: -2.0}", HOSTILE]);

    browser.click(".tabs a", "Interactions");
    radar.publish_interaction_class(radar.alert()).unwrap();
    radar.send_alert(HOSTILE, Some(20.0));
    browser.see("tbody tr", &["Alertradar20.0Text", HOSTILE]);

    browser.click(".tabs a", "FOM");
    browser.click(".index a", "Aircraft");
    browser.see("tbody tr", &["CallsignHLAASCIIstringReceive", "PositionPointTimeStampHLAreliable · Sector"]);
    browser.click("td a", "Point");
    browser.see("tbody tr", &["EastHLAfloat64BE|NorthHLAfloat64BE"]);

    browser.click(".tabs a", "Overview");
    browser.see(".charts path.series", &["|"]);
    radar.advance(12.0);
    browser.see(".title .pill", &["Running"]);
    let strays = "performance.getEntriesByType('resource').filter((it) => !it.name.startsWith(origin) || it.name.endsWith('/x'))";
    assert_eq!(browser.run(&format!("[...faults, ...{strays}.map((it) => it.name)].join()")), "");
}
