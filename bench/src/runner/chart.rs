//! Draws each workload's headline figure at its usual size, for every interface, relative to the baseline.

use partita_workloads::workloads::WORKLOADS;

use crate::interfaces::{BASELINE, Interface, Link};
use crate::results::{Figure, Results};

const WIDTH: f64 = 900.0;
const TOP: f64 = 110.0;
const ROW: f64 = 22.0;
/// Where the baseline is, and how wide a factor of ten.
const ORIGIN: f64 = 660.0;
const DECADE: f64 = 155.0;
const RANGE: (f64, f64) = (0.001, 4.0);
const TICKS: [(f64, &str); 6] =
    [(0.001, "1/1000"), (0.01, "1/100"), (0.1, "1/10"), (0.5, "1/2"), (1.0, "1"), (2.0, "2")];
const COLOURS: [&str; 8] =
    ["#000000", "#0072b2", "#56b4e9", "#009e73", "#999999", "#e69f00", "#cc79a7", "#8c510a"];

pub fn draw(results: &Results) -> String {
    let headlines = WORKLOADS.iter().filter_map(|workload| {
        let is_usual = |it: &&Figure| it.workload.name == workload.name && it.size == workload.sizes[1];
        // The baseline lacks what is new in HLA 4.
        let through = |name| results.0.iter().filter(is_usual).find(|it| it.interface.name == name);
        through(BASELINE).or_else(|| through("cpp-2025")).filter(|figure| figure.is_speed())
    });
    let (headlines, interfaces) = (Vec::from_iter(headlines), results.interfaces());
    let bottom = TOP + ROW * headlines.len() as f64;

    let mut parts =
        vec![text(10.0, 24.0, "start", "Speed relative to C++ 1516e on shared memory. Right is faster.")];
    for (index, interface) in interfaces.iter().enumerate() {
        let (x, y) = (20.0 + 125.0 * (index % 7) as f64, 48.0 + 20.0 * (index / 7) as f64);
        parts.extend([mark(&interfaces, interface, x, y), text(x + 12.0, y + 4.0, "start", interface.name)]);
    }
    for (ratio, label) in TICKS {
        let x = position(ratio);
        parts.push(format!(r##"<path d="M{x:.0} {}V{bottom}" stroke="#ccc"/>"##, TOP - 6.0));
        parts.push(text(x, TOP - 12.0, "middle", label));
    }
    for (row, headline) in headlines.iter().enumerate() {
        let (y, workload) = (TOP + ROW * (row as f64 + 0.5), headline.workload);
        parts.push(format!(
            r##"<path d="M{:.0} {y}H{:.0}" stroke="#eee"/>"##,
            position(RANGE.0),
            position(RANGE.1)
        ));
        parts.push(text(
            10.0,
            y + 4.0,
            "start",
            &format!("{}, {} {}", workload.name, headline.size, workload.measure),
        ));
        parts.push(text(WIDTH - 10.0, y + 4.0, "end", &headline.to_string()));
        for interface in interfaces.iter().rev() {
            let Some(figure) = results.like(headline, interface.name, headline.size) else { continue };
            parts.push(mark(&interfaces, interface, position(figure.speed() / headline.speed()), y));
        }
    }
    let height = bottom + 10.0;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">
<rect width="{WIDTH}" height="{height}" fill="white"/>
{}
</svg>
"#,
        parts.join("\n")
    )
}

fn position(ratio: f64) -> f64 {
    ORIGIN + DECADE * ratio.clamp(RANGE.0, RANGE.1).log10()
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{text}</text>"#)
}

/// A dot for shared memory, an open square for a socket, and a cross for the peer.
fn mark(interfaces: &[&Interface], interface: &Interface, x: f64, y: f64) -> String {
    let family = |it: &Interface| (it.rival.is_some(), it.link == Link::Local);
    let earlier = interfaces.iter().take_while(|it| it.name != interface.name);
    let colour = COLOURS[earlier.filter(|it| family(it) == family(interface)).count() % COLOURS.len()];
    let stroke =
        |path| format!(r#"<path d="M{x:.0} {y:.0}{path}" fill="none" stroke="{colour}" stroke-width="2"/>"#);
    match family(interface) {
        (true, _) => stroke("m-5-5l10 10m0-10l-10 10"),
        (_, false) => stroke("m-4-4h8v8h-8z"),
        (_, true) => format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="4.5" fill="{colour}" opacity="0.85"/>"#),
    }
}
