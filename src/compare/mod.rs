//! Comparing JSON documents and traces, within a tolerance.
