import zipfile

from helpers import DATA
from pages import expect_room, panel, press, type_in
from playwright.sync_api import expect


def test_run_compare_download_and_scrub(site, visit):
    page = visit(site, "Benchmark")
    press(page, "Run")
    expect(panel(page, "results")).to_contain_text("100.00%", timeout=60_000)
    expect(page.locator(".ranks")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download results").click()
    assert "report.html" in zipfile.ZipFile(download.value.path()).namelist()
    page.get_by_role("combobox", name="Episode").click()
    page.get_by_role("option", name="house, planner, none, seed 0").click()
    expect(page.locator("#replay .room h2")).to_have_text("Hall")
    page.get_by_label("range slider for Moment").press("End")
    expect(page.locator("#replay .verdict")).to_have_text("Won")
    with page.expect_file_chooser() as chooser:
        press(page, "Open a trace")
    chooser.value.set_files(next((DATA / "formats/results-1/traces").iterdir()))
    expect(page.locator("#replay .verdict")).to_have_count(0)


def test_others_play_on_during_a_benchmark_and_it_can_be_cancelled(site, visit):
    page, other = visit(site, "Benchmark"), visit(site)
    page.get_by_label("Trials").fill("9999")
    press(page, "Run")
    expect(panel(page, "notice")).to_contain_text("1 to 600 episodes")
    page.get_by_label("Trials").fill("300")
    page.get_by_role("spinbutton", name="Step limit").fill("1000")
    press(page, "Run")
    expect(panel(page, "progress")).to_contain_text("of 600 episodes")
    type_in(other, "east")
    expect_room(other, "Kitchen")
    press(page, "Cancel")
    expect(panel(page, "notice")).to_contain_text("Cancelled")
