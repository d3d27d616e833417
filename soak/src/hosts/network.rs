//! The network of the trial. This process's own namespace is the router, and has no way out to any other network.
//!
//! ```text
//! host 1 ... host 8 --veth-- router --TUN-- a wire that loses and delays --TUN-- server
//! ```

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};

pub const SERVER_V4: &str = "10.77.0.2";
pub const SERVER_V6: &str = "fd77:0::2";
pub const PORT: u16 = 8989;
/// Each way. Up to half as much again is added at random.
const DELAY_MICROSECONDS: u64 = 10_000;
const IS_INSIDE: &str = "PARTITA_SOAK_IS_IN_NAMESPACE";

/// How many packets in a thousand the wire loses, each way.
pub static LOSS_PER_MILLE: AtomicU32 = AtomicU32::new(0);

/// Starts this program again in new user, network and mount namespaces, unless it is in them.
pub fn isolate() -> Result<()> {
    if env::var_os(IS_INSIDE).is_none() {
        let mut command = Command::new("unshare");
        command
            .args(["--map-root-user", "--net", "--mount"])
            .arg(env::current_exe()?)
            .args(env::args_os().skip(1));
        return Err(command.env(IS_INSIDE, "1").exec()).context("cannot run unshare");
    }
    let routes = shell("ip -o route show table all")?;
    ensure!(routes.is_empty(), "the network namespace is not a new one:\n{routes}");
    Ok(())
}

pub fn shell(script: &str) -> Result<String> {
    let output =
        Command::new("sh").args(["-ec", &format!("PATH=$PATH:/usr/sbin:/sbin\n{script}")]).output()?;
    ensure!(output.status.success(), "{}\nfrom: {script}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a program on a host, as the process that is started.
pub fn command_on(host: &str) -> Command {
    let mut command = Command::new("nsenter");
    command.arg(format!("--net=/run/netns/{host}"));
    command
}

/// Only the server's one port can be reached, and nothing can connect to a host.
pub fn build(hosts: usize, behind_nat: &[usize], without_udp: &[usize], seed: u64) -> Result<()> {
    let (near, far) = (Arc::new(open_tun("net0")?), Arc::new(open_tun("eth0")?));
    lay_wire(near.clone(), far.clone(), seed);
    lay_wire(far, near, !seed);
    ["ipv4/ip_forward", "ipv6/conf/all/forwarding"]
        .iter()
        .try_for_each(|switch| fs::write(format!("/proc/sys/net/{switch}"), "1"))?;
    fs::write("/proc/sys/net/ipv6/conf/default/accept_dad", "0")?;

    let mut script = "mount -t tmpfs none /run\n".to_owned();
    let mut rules = String::new();
    for number in 0..=hosts {
        let attachment = match number {
            0 => "set eth0 netns host0".to_owned(),
            _ => format!("add name net{number} type veth peer name eth0 netns host{number}"),
        };
        script += &format!(
            "ip netns add host{number}
             ip link {attachment}
             ip -batch - <<END
             address add 10.77.{number}.1/24 dev net{number}
             address add fd77:{number}::1/64 dev net{number} nodad
             link set net{number} up\nEND
             ip -netns host{number} -batch - <<END
             address add 10.77.{number}.2/24 dev eth0
             address add fd77:{number}::2/64 dev eth0 nodad
             link set eth0 up
             route add default via 10.77.{number}.1
             route add default via fd77:{number}::1\nEND\n"
        );
        if without_udp.contains(&number) {
            rules += &format!("add rule inet router forward iifname net{number} meta l4proto udp drop\n");
        }
        if behind_nat.contains(&number) {
            rules += &format!("add rule inet router outward iifname net{number} masquerade random\n");
        }
        // Only a datagram with a message in it is this long.
        for side in ["iifname", "oifname"] {
            rules += &format!(
                "add counter inet router {side}{number}
                 add rule inet router forward {side} net{number} udp length gt 150 counter name {side}{number}\n"
            );
        }
    }
    shell(&format!(
        "{script} nft -f - <<END
         table inet router {{
           chain partition {{ type filter hook forward priority -1; }}
           chain outward {{ type nat hook postrouting priority 100; }}
           chain forward {{
             type filter hook forward priority 0
             iifname net0 ct state new drop
             oifname net0 meta l4proto {{ tcp, udp }} th dport != {PORT} drop
           }}
         }}
         {rules}END"
    ))
    .map(drop)
}

/// Nothing passes to or from these hosts, and nobody is told. Any earlier partition ends.
pub fn partition(hosts: &[usize]) -> Result<()> {
    let mut rules = "flush chain inet router partition".to_owned();
    for (number, side) in hosts.iter().flat_map(|number| [(number, "iifname"), (number, "oifname")]) {
        rules += &format!("; add rule inet router partition {side} net{number} drop");
    }
    shell(&format!("nft '{rules}'")).map(drop)
}

/// Resets the TCP connections of one host. For the server, host 0, that is everyone's.
pub fn cut(host: usize) -> Result<()> {
    shell(&format!("ip netns exec host{host} ss --kill --tcp state established")).map(drop)
}

/// How many datagrams have carried messages from a host, and to it.
pub fn datagrams(host: usize) -> Result<[u64; 2]> {
    let count = |side: &str| -> Result<u64> {
        let listing = shell(&format!("nft list counter inet router {side}{host}"))?;
        let mut words = listing.split_whitespace().skip_while(|word| *word != "packets");
        Ok(words.nth(1).context("nft lists no packets")?.parse()?)
    };
    Ok([count("iifname")?, count("oifname")?])
}

fn open_tun(name: &str) -> Result<File> {
    let device =
        File::options().read(true).write(true).open("/dev/net/tun").context("cannot open /dev/net/tun")?;
    // SAFETY: a request of all zeros is valid.
    let mut request: libc::ifreq = unsafe { std::mem::zeroed() };
    request.ifr_name.iter_mut().zip(name.bytes()).for_each(|(to, from)| *to = from as libc::c_char);
    request.ifr_ifru.ifru_flags = (libc::IFF_TUN | libc::IFF_NO_PI) as libc::c_short;
    // SAFETY: this call takes such a request.
    let outcome = unsafe { libc::ioctl(device.as_raw_fd(), libc::TUNSETIFF, &mut request) };
    ensure!(outcome == 0, "cannot make a TUN device: {}", io::Error::last_os_error());
    Ok(device)
}

/// One direction of the wire. Not every kernel has netem.
fn lay_wire(from: Arc<File>, to: Arc<File>, seed: u64) {
    let (sender, packets) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let (mut rng, mut buffer) = (fastrand::Rng::with_seed(seed), [0; 2000]);
        while let Ok(length) = (&*from).read(&mut buffer) {
            let delay = Duration::from_micros(DELAY_MICROSECONDS + rng.u64(..DELAY_MICROSECONDS / 2));
            let is_lost = rng.u32(..1000) < LOSS_PER_MILLE.load(Ordering::Relaxed);
            if !is_lost && sender.send((Instant::now() + delay, buffer[..length].to_vec())).is_err() {
                return;
            }
        }
    });
    thread::spawn(move || {
        for (due, packet) in packets {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            // The other device may not be up yet.
            let _ = (&*to).write(&packet);
        }
    });
}
