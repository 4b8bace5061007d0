//! Gives the Windows program its icon, version and manifest.

#[cfg(feature = "app")]
#[path = "../../src/app/icon.rs"]
mod icon;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/windows");
    #[cfg(feature = "app")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let path = format!("{}/zivot.ico", std::env::var("OUT_DIR").expect("Cargo sets it"));
        std::fs::write(&path, icon_file())?;
        winresource::WindowsResource::new()
            .set("ProductName", "Zivot")
            .set("FileDescription", "Zivot")
            .set_icon(&path)
            .set_manifest(include_str!("zivot.manifest"))
            .compile()?;
    }
    Ok(())
}

/// An `.ico` file: a directory, and then a bitmap of each size.
#[cfg(feature = "app")]
fn icon_file() -> Vec<u8> {
    const SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];
    let bytes = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    // One plane, of 32 bits a pixel.
    let depth = 1 | 32 << 16;
    let (mut file, mut bitmaps) = (vec![0, 0, 1, 0, SIDES.len() as u8, 0], Vec::new());
    for side in SIDES {
        // Its height counts a mask too, for which alpha stands in. Rows go from the bottom up.
        let mut bitmap = bytes(&[40, side, 2 * side, depth, 0, 0, 0, 0, 0, 0]);
        for row in icon::icon_pixels(side).chunks(4 * side as usize).rev() {
            bitmap.extend(row.chunks(4).flat_map(|it| [it[2], it[1], it[0], it[3]]));
        }
        bitmap.resize(bitmap.len() + (side.div_ceil(32) * 4 * side) as usize, 0);
        let offset = 6 + 16 * SIDES.len() + bitmaps.len();
        file.extend(bytes(&[side % 256 * 0x101, depth, bitmap.len() as u32, offset as u32]));
        bitmaps.extend(bitmap);
    }
    [file, bitmaps].concat()
}
