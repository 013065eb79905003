//! The `kubewake` command.

mod args;
mod file;
mod paths;
mod progress;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use kubewake::{Analysis, Input, Link, Options, Unshareable};

use crate::args::Args;

const FINDING_AT_THRESHOLD: u8 = 1;
const COULD_NOT_ANALYSE: u8 = 2;

/// The memory for quoting from texts that came packed or through a pipe.
const KEPT_FOR_QUOTES: u64 = 32 << 20;
const KEPT_FOR_SHARING: u64 = 2 << 30;

const CAPTURE_SCRIPT: &[u8] = include_bytes!("../../../scripts/kubewake-capture.sh");

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|error| {
        remark(error);
        ExitCode::from(COULD_NOT_ANALYSE)
    })
}

fn run(args: &Args) -> Result<ExitCode, Box<dyn Error>> {
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "kubewake", &mut script);
        print(&script)?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.capture_script {
        print(CAPTURE_SCRIPT)?;
        return Ok(ExitCode::SUCCESS);
    }
    if args.paths.is_empty() && args.knowledge.is_empty() && io::stdin().is_terminal() {
        Args::command().print_help()?;
        return Ok(ExitCode::from(COULD_NOT_ANALYSE));
    }

    let page = args.html.as_deref().map(read_page).transpose()?;
    let analysis = analyse(args)?;
    if let Some(provenance) = analysis.provenance() {
        remark(provenance);
    }
    if let Some(page) = page {
        let remarks = analysis.write_case(&page, &args.redaction(), &mut io::stdout().lock())?;
        remarks.iter().for_each(remark);
    } else {
        let output = match &args.link {
            Some(base_url) => link(&analysis, base_url, args)?,
            None if args.json => analysis.to_json(&args.redaction()),
            None if args.markdown => analysis.to_markdown(&args.redaction()),
            None => analysis.to_redacted_text(args.colour(), &args.redaction()),
        };
        print(output.trim_end().as_bytes())?;
        print(b"\n")?;
    }

    let failed = analysis
        .report()
        .worst()
        .zip(args.fail_on)
        .is_some_and(|(worst, threshold)| worst <= threshold);
    // Freeing a million observations one by one takes longer than ending the process.
    std::mem::forget(analysis);
    Ok(if failed {
        ExitCode::from(FINDING_AT_THRESHOLD)
    } else {
        ExitCode::SUCCESS
    })
}

fn analyse(args: &Args) -> Result<Analysis, Box<dyn Error>> {
    let settings = args.settings()?;
    let mut inputs = Vec::new();
    // With only a knowledge file and a terminal, nothing is waited for: the analysis says that it needs input.
    if !args.paths.is_empty() || !io::stdin().is_terminal() {
        inputs = paths::inputs(&args.paths)?;
    }
    let bar = progress::bar(&inputs);
    for path in &args.knowledge {
        inputs.push(paths::knowledge_input(path)?);
    }
    let kept_bytes = if args.link.is_some()
        || args.html.is_some()
        || args.markdown
        || args.redaction().aliases
    {
        KEPT_FOR_SHARING
    } else if args.json {
        0
    } else {
        KEPT_FOR_QUOTES
    };
    let options = Options {
        threads: args.threads(),
        kept_bytes,
        progress: &|bytes| bar.inc(bytes),
        ..Options::default()
    };
    Ok(Analysis::run(inputs, &settings, &options)?)
}

fn read_page(path: &Path) -> Result<String, String> {
    let name = path.display();
    let page =
        std::fs::read_to_string(path).map_err(|error| format!("cannot read {name}: {error}"))?;
    // A saved case would bring its own input along.
    if !page.contains("<body") || Input::link(&page).is_some() {
        return Err(format!(
            "{name} is not the page: give --html the index.html of kubewake"
        ));
    }
    Ok(page)
}

fn link(analysis: &Analysis, base_url: &str, args: &Args) -> Result<String, Unshareable> {
    let link = match args.story {
        Some(number) => analysis.story_to_link(base_url, &args.redaction(), number)?,
        None => analysis.to_link(base_url, &args.redaction(), &args.only)?,
    };
    link.remarks.iter().for_each(remark);
    if link.url.len() > Link::CHAT_LENGTH {
        remark(
            "Chat may cut a link this long. For a shorter one, pick a story with --story 1, or findings with --only RULE or --only SUBJECT.",
        );
    }
    Ok(link.url)
}

fn remark(text: impl Display) {
    writeln!(io::stderr(), "kubewake: {text}").ok();
}

/// A reader that has seen enough, as `head` has, is no error.
fn print(bytes: &[u8]) -> Result<(), String> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}
