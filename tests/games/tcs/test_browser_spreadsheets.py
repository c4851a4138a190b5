"""A club brings its profiles in a spreadsheet."""

from playwright.sync_api import expect


def test_profiles_reach_the_shelf_after_a_preview_and_can_be_edited(phone, served):
    host = phone(served.host_path).visit("/shelf/tcs").tap("Profiles in a spreadsheet").look("shelf-sheets")
    profiles = b"Profile,Kind,Points,Accuracy,Agility,Hull,Weapon,Base Damage,Reach\nTank,vehicle,30,1,5,8,Gun,4,3"
    host.page.locator("#tcs-profiles [type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": profiles}
    )
    host.tap("Preview it", "#tcs-profiles").tap("Every cell").look("shelf-preview").tap("Put 1 profile on the shelf")
    host.open("Tank").tap("Aircraft and vehicles").fill("Hull", 99).tap("Aircraft and vehicles").tap("Save the profile")
    host.sees("Hull: expected a whole number of at most 40.", "#notice").look("editor-fault")
    expect(host.page.get_by_label("Hull")).to_be_focused()
