//! C's hexadecimal floats, such as `0x1.8p+1`, which `printf("%a")` writes to keep every bit.

/// The hex float that `text` starts with, as a decimal JSON number, and its length in `text`.
pub fn read(text: &[u8]) -> Option<(String, usize)> {
    let sign = usize::from(text.first() == Some(&b'-'));
    text.get(sign..sign + 2).filter(|start| start.eq_ignore_ascii_case(b"0x"))?;
    let is_part = |byte: &&u8| byte.is_ascii_hexdigit() || b"xXpP.+-".contains(byte);
    let length = text.iter().take(64).take_while(is_part).count();
    let word = str::from_utf8(&text[sign + 2..length]).ok()?;
    let size = magnitude(word)?;
    Some((format!("{:?}", if sign == 1 { -size } else { size }), length))
}

/// The value of `1.8p+1`, unless it is too large or too small for an f64.
fn magnitude(word: &str) -> Option<f64> {
    let (mantissa, power) = word.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let integer = u128::from_str_radix(&digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    let power = i32::from(power.parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    let value = libm::scalbn(integer as f64, power);
    (value.is_finite() && (value > 0.0 || integer == 0)).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn every_bit_is_kept() {
        for (text, value) in [
            ("0x1.8p+1", 3.0),
            ("-0x0p+0", -0.0),
            ("0X1.0000000000001P0", 1.0 + f64::EPSILON),
            ("0x1.fffffffffffffp+1023", f64::MAX),
            ("0x0.0000000000001p-1022", f64::from_bits(1)),
            ("0x1.0000000000000p-1", 0.5),
            ("0xc.8p-3", 1.5625),
            ("0x1p-1074", f64::from_bits(1)),
            ("0x1.8p-1060", f64::from_bits(3 << 13)),
            ("0x1.00000000000009p0", 1.0 + f64::EPSILON),
        ] {
            let (decimal, length) = read(text.as_bytes()).unwrap_or_else(|| panic!("{text}"));
            assert_eq!(
                (decimal.parse::<f64>().unwrap().to_bits(), length),
                (f64::to_bits(value), text.len()),
                "{text}"
            );
        }
        for text in
            ["0xCAEA0281", "0x1p", "0x1p99999", "0x1p1024", "0x1p-2031", "0x+1p0", "1p3", "0xp1"]
        {
            assert_eq!(read(text.as_bytes()), None, "{text}");
        }
    }
}
