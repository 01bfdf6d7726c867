CREATE TABLE parcels (parcel_number BIGINT, sender_address STRING, receiver_address STRING, declared_weight BIGINT, measured_weight BIGINT, courier_name STRING);
CREATE TABLE couriers (courier_name STRING, depot_address STRING, vehicle_plate STRING, licence_expiry STRING, preferred_district STRING, telephone STRING);

-- What followed the star gets a line of its own
SELECT parcel_number,
       sender_address,
       receiver_address,
       declared_weight,
       measured_weight,
       courier_name
FROM parcels WHERE declared_weight > 0;
SELECT parcel_number,
       sender_address,
       receiver_address,
       declared_weight,
       measured_weight,
       courier_name,
       measured_weight - declared_weight AS excess
FROM parcels;
SELECT p.parcel_number,
       p.sender_address,
       p.receiver_address,
       p.declared_weight,
       p.measured_weight,
       p.courier_name,
       c.courier_name,
       c.depot_address,
       c.vehicle_plate,
       c.licence_expiry,
       c.preferred_district,
       c.telephone
FROM parcels p JOIN couriers c ON p.courier_name = c.courier_name;

-- The list does not hang at the far right
INSERT OVERWRITE TABLE archive.parcels_of_the_year PARTITION (ds = '2024') SELECT parcel_number,
    sender_address,
    receiver_address,
    declared_weight,
    measured_weight,
    courier_name
FROM parcels;
SELECT ROW_NUMBER() OVER (ORDER BY parcel_number) AS place, p.parcel_number,
       p.sender_address,
       p.receiver_address,
       p.declared_weight,
       p.measured_weight,
       p.courier_name
FROM parcels p;

SELECT parcel_number,
       sender_address,
       receiver_address,
       declared_weight,
       measured_weight,
       courier_name -- all of it
FROM parcels;
