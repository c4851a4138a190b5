"""Keys and taps that mean no order."""

from tests.installed import needs

FORM = """html => {
  document.querySelector("main").innerHTML = `<form method="post"><input aria-label="Inches">${html}</form>`;
  window.pressed = [];
  document.querySelector("main form").addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    pressed.push(event.submitter.textContent);
  });
}"""


@needs("tcs")
def test_enter_presses_a_button_only_where_no_other_could_be_meant(served, phone):
    page = phone(served.host_path).visit("/new/tcs").page
    for buttons, pressed in {
        "<button>Move</button><button>Attack</button>": [],
        "<button formnovalidate>Cancel</button><button>Move</button>": ["Move"],
        "<button>Move</button>": ["Move"],
        "<input hidden><button>Move</button>": ["Move"],
        "<input id='damage'><button>Send</button>": [],
    }.items():
        page.evaluate(FORM, buttons)
        page.get_by_label("Inches").press("Enter")
        assert page.evaluate("pressed") == pressed
    assert page.evaluate("document.activeElement.id") == "damage"
