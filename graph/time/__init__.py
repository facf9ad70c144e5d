"""Story time: calendars, the clock, and what is planned for later."""
