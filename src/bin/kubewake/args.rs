//! The command line.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, Parser, ValueHint};
use clap_complete::Shell;
use kubewake::{InvalidSetting, Redaction, Settings, Severity};

/// With more, the fold is the bottleneck and the buffers only cost memory.
const MOST_THREADS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  kubectl describe pod api-6d5f-x2 | kubewake
  kubewake previous.log events.json pods.yaml
  kubewake must-gather.tar.gz --json > report.json
  kubewake must-gather.tar.gz --namespace shop --since 30m
  kubewake previous.log --link https://tools.example/kubewake/ --aliases
  kubewake 'https://tools.example/kubewake/#v1.AAAC…' --markdown > postmortem.md
  kubewake kubelet.log --year 2024 --tz Europe/Berlin
  kubectl get pods,events -A -o json | kubewake --knowledge team.yaml --fail-on error

Exit status:
  0  the input was analysed
  1  a finding is at least as bad as --fail-on
  2  the input could not be analysed, a knowledge file has a fault, or the arguments are wrong";

/// Tells from kubectl's output who led, what restarted, which conditions changed, and why.
#[derive(Parser)]
#[command(name = "kubewake", version, after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, archives, links, saved cases or knowledge files, analysed together. `-`, or none, reads standard input
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// A YAML file with your own causes and mutes. May be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub knowledge: Vec<PathBuf>,

    /// Print the whole report as JSON
    #[arg(long, group = "output")]
    pub json: bool,

    /// Print a postmortem in Markdown
    #[arg(long, group = "output")]
    pub markdown: bool,

    /// Print a link that holds the input, for the copy of the page at this address
    #[arg(long, value_name = "BASE_URL", group = "output", value_hint = ValueHint::Url)]
    pub link: Option<String>,

    /// Print a saved case: this copy of the page's index.html, with all of the input in it
    #[arg(long, value_name = "PAGE", group = "output", conflicts_with_all = ["namespace", "since", "until"], value_hint = ValueHint::FilePath)]
    pub html: Option<PathBuf>,

    /// Exit with 1 if a finding is at least this bad, unless it is muted
    #[arg(long, value_name = "SEVERITY", value_parser = severity())]
    pub fail_on: Option<Severity>,

    /// When to use colour. `auto` uses it on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    /// How many threads scan the input [default: one for each core, up to 8]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: Option<u8>,

    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    /// Print a shell script that captures a namespace's or a cluster's events, objects and logs with kubectl
    #[arg(long, exclusive = true)]
    pub capture_script: bool,

    /// Report only on this namespace, and on what explains a fault in it. May be repeated
    #[arg(
        short,
        long,
        value_name = "NAME",
        value_delimiter = ',',
        conflicts_with = "link",
        help_heading = "Scope"
    )]
    namespace: Vec<String>,

    /// Leave out what ended before this: 2024-03-01T10:02:11Z, or 30m for so long before the capture
    #[arg(
        long,
        value_name = "TIME",
        conflicts_with = "link",
        help_heading = "Scope"
    )]
    since: Option<String>,

    /// Leave out what began after this, given as for --since
    #[arg(
        long,
        value_name = "TIME",
        conflicts_with = "link",
        help_heading = "Scope"
    )]
    until: Option<String>,

    /// The year of stamps that have none, as in klog and journald
    #[arg(long, help_heading = "Clock")]
    year: Option<i16>,

    /// The zone of stamps that have none: Europe/Berlin, or +05:30
    #[arg(
        long,
        value_name = "ZONE",
        allow_hyphen_values = true,
        help_heading = "Clock"
    )]
    tz: Option<String>,

    /// The moment that ages such as `5m ago` count back from: 2024-03-01T10:02:11Z, or `now`
    #[arg(long, value_name = "TIME", help_heading = "Clock")]
    captured_at: Option<String>,

    /// Link only to the findings with this rule or subject. May be repeated
    #[arg(long, value_name = "NAME", requires = "link", help_heading = "Sharing")]
    pub only: Vec<String>,

    /// Link only to this story, with as many of its findings as fit in chat. The most pressing is 1
    #[arg(
        long,
        value_name = "NUMBER",
        requires = "link",
        conflicts_with = "only",
        help_heading = "Sharing"
    )]
    pub story: Option<usize>,

    /// Give addresses, hosts, nodes, namespaces and pods aliases in what is printed
    #[arg(long, help_heading = "Sharing")]
    aliases: bool,

    /// Replace this word too. May be repeated
    #[arg(long, value_name = "WORD", help_heading = "Sharing")]
    hide: Vec<String>,

    /// Leave secrets in what is printed
    #[arg(long, help_heading = "Sharing")]
    keep_secrets: bool,
}

impl Args {
    pub fn settings(&self) -> Result<Settings, InvalidSetting> {
        let now = jiff::Timestamp::now().to_string();
        let captured_at = self
            .captured_at
            .as_deref()
            .map(|time| if time == "now" { &now } else { time });
        let settings = Settings::as_of(SystemTime::now());
        settings
            .with_year(self.year)?
            .with_zone(self.tz.as_deref())?
            .with_captured_at(captured_at)?
            .with_namespaces(&self.namespace)?
            .with_since(self.since.as_deref())?
            .with_until(self.until.as_deref())
    }

    pub fn redaction(&self) -> Redaction {
        Redaction {
            keep_secrets: self.keep_secrets,
            aliases: self.aliases,
            words: self.hide.clone(),
        }
    }

    pub fn threads(&self) -> usize {
        let cores = || {
            std::thread::available_parallelism()
                .map_or(1, NonZero::get)
                .min(MOST_THREADS)
        };
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        match self.color {
            ColorChoice::Auto => {
                io::stdout().is_terminal()
                    && variable("NO_COLOR").is_empty()
                    && variable("TERM") != "dumb"
            }
            choice => choice == ColorChoice::Always,
        }
    }
}

fn severity() -> impl TypedValueParser<Value = Severity> {
    const ALL: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Info];
    let named = |name: String| {
        ALL.into_iter()
            .find(|severity| severity.as_str() == name)
            .ok_or("no such severity")
    };
    PossibleValuesParser::new(ALL.map(Severity::as_str)).try_map(named)
}
