@cart
Feature: Cart

  Background:
    Given I am signed in as customer
    And I am on /shop

  Rule: Every item has a price

    @allow_final
    Scenario Outline: Ordering
      When I add the <item> to the cart
      And I fill in the following:
        | Town | Leeds |
      And I fill in "Note" with:
        """
        Leave it next door
        """
      Then I should see:
        | <item> added |
      But I should not see "Sold out"

      Examples:
        | item     |
        | Bud Vase |
