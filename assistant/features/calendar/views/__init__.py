"""The calendar's page of Settings."""
