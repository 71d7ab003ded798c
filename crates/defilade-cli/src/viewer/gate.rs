//! Who may ask. Any page in the user's browser can send requests to a local port, and can get its own
//! host name to lead there, so the port alone proves nothing.
//!
//! Any other host name or origin is refused. Every request needs the token, except that for the bare page, which says
//! nothing of the level. No request names a file.

use super::http::Request;
use anyhow::{Result, anyhow};

pub struct Gate {
    pub port: u16,
    pub token: String,
}

impl Gate {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// The token is in the fragment, which a browser sends to nobody.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#{}", self.port, self.token)
    }

    /// Whether a request is for this server, and from its own page or from no page.
    pub fn admits(&self, request: &Request) -> bool {
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
                && port.parse() == Ok(self.port)
        };
        let mut origins = request.header("origin");
        request.header("host").map(is_own).eq([true])
            && origins.all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }

    /// Takes the same time wherever the tokens differ.
    pub fn has_token(&self, request: &Request) -> bool {
        request.header("x-token").next().is_some_and(|given| {
            let difference =
                given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
            given.len() == self.token.len() && difference == 0
        })
    }
}
