"""Which very close beliefs the audit takes for likely duplicates."""

from particles_mcp.domain.review.findings import may_say_the_same


def test_two_items_of_a_list_are_no_duplicates_for_sharing_its_lead_in():
    lead = "Checkout on phones: Payment dialog: larger fields, rounded corners, centred on the page"
    countries = f"{lead}: The countries are in a list that scrolls"

    assert not may_say_the_same(countries, f"{lead}: The coupon has a row of its own, below the total")
    assert may_say_the_same(countries, f"{lead}: The list of countries scrolls")
