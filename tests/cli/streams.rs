//! Long input, endless input, and output that nobody reads.

use crate::run::{BACKENDS, Run, command, eval, feed};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::thread;

/// Starts `eval` on a table that goes on for as long as it is read.
fn endless(arguments: &str, start: &'static str, repeated: &str) -> Child {
    let mut child = command(&format!("eval {arguments} --input -")).spawn().unwrap();
    let (mut stdin, block) = (child.stdin.take().unwrap(), repeated.repeat(1000));
    thread::spawn(move || -> io::Result<()> {
        stdin.write_all(start.as_bytes())?;
        loop {
            stdin.write_all(block.as_bytes())?;
        }
    });
    child
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

fn unread(arguments: &str) -> Command {
    let mut command = command(arguments);
    command.stdout(io::pipe().unwrap().1);
    command
}

#[test]
fn rows_keep_their_order_across_chunks() {
    for (backend, count) in BACKENDS.into_iter().zip([40_000, 16_383, 16_385, 32_768]) {
        let rows: String = (0..count).map(|number| format!("{number}\n")).collect();
        let arguments = format!("posterize steps=1 --backend {backend}");
        let results: Vec<u32> = eval(&arguments, format!("x\n{rows}")).succeeds().numbers();
        assert!(results.into_iter().eq(0..count), "{backend}");
    }
}

#[test]
fn results_come_before_the_input_ends_and_stop_when_unread() {
    for backend in BACKENDS {
        let mut child = endless(&format!("srgb_to_linear --backend {backend}"), "x\n", "0\n");
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.map(Result::unwrap).nth(20_000).unwrap(), "0");
        assert_eq!(finish(child).succeeds().err, "");
    }
}

#[test]
fn a_row_may_have_65536_bytes() {
    for end in ["", "\n", "\r\n"] {
        let table = |bytes: usize| format!("x,note\r\n\r\n0,{}{end}", "a".repeat(bytes - 2));
        assert_eq!(
            eval("srgb_to_linear --ignore note", table(65_536)).succeeds().out,
            "result\n0\n"
        );
        eval("srgb_to_linear --ignore note", table(65_537))
            .refuses("line 3: the row is longer than 65536 bytes");
    }
    eval("srgb_to_linear", format!("x{}0", "\n".repeat(70_000))).succeeds();
}

#[test]
fn a_row_with_no_end_is_refused() {
    for (start, repeated, message) in [
        ("", "a", "line 1: the row is longer than 65536 bytes"),
        ("x\n", ",", "line 2: the row is longer than 65536 bytes"),
        ("x\n\"", "1\n", "line 2: the row is longer than 65536 bytes: is a quote not closed?"),
        ("x\n\"", "\n", "line 2: the row is longer than 65536 bytes: is a quote not closed?"),
        ("", "1\n", "no header"),
    ] {
        finish(endless("srgb_to_linear", start, repeated)).refuses(message);
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in [
        "list",
        "list rim",
        "shader -l wgsl",
        "completions bash",
        "verify rim --samples 10 --backend scalar",
        "eval srgb_to_linear x=1",
    ] {
        assert_eq!(feed(&mut unread(arguments), b"").succeeds().err, "", "{arguments}");
    }
}

#[test]
fn a_closed_pipe_hides_no_mismatch() {
    let arguments = "eval srgb_to_linear --input -";
    let table = format!("x,expected,tolerance\n{}0,1,0\n", "0,0,0\n".repeat(20_000));
    feed(&mut unread(arguments), table.as_bytes()).ends(1, "mismatch in 1 of 20001 rows");
    feed(unread(arguments).stderr(io::pipe().unwrap().1), table.as_bytes()).ends(1, "");
}

#[test]
fn a_closed_pipe_hides_no_missing_bound() {
    let table = format!("x\n{}nan\n", "0\n".repeat(20_000));
    feed(&mut unread("eval srgb_to_linear --bounds --input -"), table.as_bytes())
        .ends(1, "line 20002: there is no bound");
    feed(&mut unread("eval srgb_to_linear x=nan --bounds"), b"").ends(1, "there is no bound");
}

/// From 100,000 samples on, standard error names each function as its check starts.
#[test]
fn verify_checks_every_function_though_nobody_reads() {
    let arguments = "verify ramp_constant posterize f0_from_ior --samples 100000 --backend scalar";
    feed(&mut unread(arguments), b"").ends(0, "[3/3] f0_from_ior");
}
