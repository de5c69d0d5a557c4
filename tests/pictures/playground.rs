//! The page with sliders.

use crate::common::{Folder, PROGRAM, own_function, text};
use rimlight::catalog;
use rimlight::preview::{Preview, playground};
use rimlight::shaders::GLSL;
use std::fs;
use std::process::Command;

#[test]
fn the_page_holds_every_function_and_the_glsl_and_fetches_nothing() {
    let page = text("html", "playground", &[]);
    for function in catalog::all() {
        assert!(page.contains(&format!("<option>{}</option>", function.name())));
    }
    assert!(page.replace("&lt;", "<").replace("&quot;", "\"").replace("&amp;", "&").contains(GLSL));
    assert!(!["src=", "://", "url(", "import ", "fetch("].iter().any(|way| page.contains(way)));
}

#[test]
fn a_users_words_stay_text() {
    let page = playground([&own_function()]).unwrap();
    assert!(page.contains("&lt;b>brightest&lt;/b> &amp; &quot;softest&quot;"));
    assert_eq!(page.matches("</template>").count(), 1);
}

#[test]
#[ignore = "needs Chromium and playwright-core: tests/pictures/browser/run installs and runs it"]
fn in_chromium_it_draws_what_the_reference_does() {
    let folder = Folder::new();
    folder.make("all.html", "playground", &[]);
    let own = own_function();
    fs::write(folder.path("own.html"), playground([&own]).unwrap()).unwrap();
    let mut preview = Preview::new(&own);
    preview.light = rimlight::glam::Vec3::X;
    fs::write(folder.path("own.png"), preview.render().unwrap().png().unwrap()).unwrap();

    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pictures/browser/playground.mjs");
    let status = Command::new("node").args([script, PROGRAM]).current_dir(folder.path("")).status();
    assert!(status.expect("node should be installed").success());
}
