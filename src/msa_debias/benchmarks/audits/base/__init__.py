"""What all audits share: copying a text for many people, and comparing the groups."""
