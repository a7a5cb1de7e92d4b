from django.contrib.auth import authenticate

PASSWORD = "a long test password"


def test_wrong_passwords_lock_a_name_out_at_that_address_only(rf, organizer):
    def sign_in(address, password):
        request = rf.post("/", REMOTE_ADDR=address)
        return authenticate(request, username=organizer.username, password=password)

    organizer.set_password(PASSWORD)
    organizer.save()
    for _ in range(5):
        assert sign_in("192.168.1.66", "a guess") is None
    assert sign_in("192.168.1.66", PASSWORD) is None
    assert sign_in("192.168.1.20", PASSWORD) == organizer
